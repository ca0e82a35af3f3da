// What leaves or enters the page: a shared link, and backups.

/**
 * Opens the device's share sheet, or else copies the same as one text.
 *
 * @param {ShareData} parts
 * @param {string} text
 * @returns {Promise<"shared" | "copied" | "failed">}
 */
export async function share(parts, text) {
  try {
    await navigator.share(parts);
    return "shared";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "shared";
  }
  try {
    await navigator.clipboard.writeText(text);
    return "copied";
  } catch {
    return "failed";
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks before it reads the file
}

// Safari drops the choice if the field is collected as garbage while its dialog is open.
const field = Object.assign(document.createElement("input"), { type: "file" });

/** @param {(file: File) => void} onChosen */
export function chooseFile(onChosen) {
  field.value = "";
  field.onchange = () => field.files?.[0] && onChosen(field.files[0]);
  field.click();
}
