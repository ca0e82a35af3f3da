// Starts the app, or says why it cannot. The builder puts this script inside the page, so that it
// runs even if every other download fails. Its syntax is old enough for any browser.
(function () {
  var SLOW_MILLISECONDS = 30000;

  /** @param {string} text */
  function explain(text) {
    var line = document.getElementById("loading");
    if (!line) {
      document.addEventListener("DOMContentLoaded", explain.bind(null, text));
    } else if (!document.documentElement.hasAttribute("data-state")) {
      // main.js sets that attribute, and reports failures itself from then on.
      var retry = document.createElement("button");
      retry.textContent = "Retry";
      retry.onclick = function () {
        location.reload();
      };
      line.textContent = text + " ";
      line.appendChild(retry);
    }
  }

  var tooOld = "This browser is too old to run the game. Update it, or try another.";
  var main = document.createElement("script");
  if (!window.WebAssembly || !window.Worker || !window.structuredClone || !("noModule" in main)) {
    explain(tooOld);
    return;
  }

  var slow = setTimeout(explain, SLOW_MILLISECONDS, "The download is taking a long time.");
  window.addEventListener("error", function () {
    clearTimeout(slow);
    explain(tooOld);
  });
  main.onerror = function () {
    clearTimeout(slow);
    explain("The game could not be downloaded. Check your connection.");
  };
  main.type = "module";
  main.src = (document.currentScript && document.currentScript.getAttribute("data-main")) || "";
  document.head.appendChild(main);
})();
