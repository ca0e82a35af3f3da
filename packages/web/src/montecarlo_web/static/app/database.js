// Transactions on the one table of an IndexedDB database.

const TABLE = "files";
const PATIENCE_MILLISECONDS = 15_000;

/**
 * Runs `work` as one transaction, which is undone if `work` throws.
 *
 * Each transaction has a connection of its own. iOS closes those of a background tab without any
 * event, so one that was kept might be dead. A dying one may never answer, hence the time limit.
 *
 * @template Result
 * @param {string} name the database's
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export function transact(name, mode, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE_MILLISECONDS, new Error("no answer"));
    run(name, mode, work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {typeof transact} */
async function run(name, mode, work) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const database = await answerTo(opening);
  try {
    const transaction = database.transaction(TABLE, mode);
    return await new Promise((resolve, reject) => {
      const result = work(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      result
        .catch((error) => {
          reject(error);
          transaction.abort();
        })
        .catch(() => {}); // it had already ended
    });
  } finally {
    database.close();
  }
}
