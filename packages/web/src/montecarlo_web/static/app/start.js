// Starts the app, or says why it cannot. Its syntax is old enough for any browser.
//
// The builder puts TRANSLATIONS in front of it: this script's own phrases, by language.
/* global TRANSLATIONS */
(function () {
  var SLOW_MILLISECONDS = 30000;
  var root = document.documentElement;

  /** The first of the browser's languages that the site has, as `best_language` in the core. */
  function bestLanguage() {
    var wishes = navigator.languages || [navigator.language];
    for (var at = 0; at < wishes.length; at++) {
      var wish = wishes[at].toLowerCase().split("-");
      var best = "";
      for (var tag in TRANSLATIONS) {
        var parts = tag.toLowerCase().split("-");
        if (parts[0] === wish[0] && (!best || wish.indexOf(parts[1]) > 0)) best = tag;
      }
      if (best) return best;
    }
    return "en";
  }

  /** @param {string} template */
  function phrase(template) {
    return TRANSLATIONS[root.lang][template] || template;
  }

  function isTooOld() {
    try {
      new RegExp("(?<=a)"); // Safari learnt this in 16.4, the first version that runs Pyodide
    } catch (error) {
      return Boolean(error);
    }
    return !window.WebAssembly || !window.Worker || !window.structuredClone;
  }

  /** @param {HTMLElement} line */
  function start(line) {
    /** @param {string} text */
    function explain(text) {
      clearTimeout(slow);
      // main.js sets this attribute, and reports failures itself from then on.
      if (root.hasAttribute("data-state")) return;
      var retry = document.createElement("button");
      retry.textContent = phrase("Retry");
      retry.onclick = function () {
        location.reload();
      };
      line.textContent = text + " ";
      line.appendChild(retry);
    }

    var tooOld = phrase("This browser is too old to run the game. Update it, or try another.");
    var slow = setTimeout(explain, SLOW_MILLISECONDS, phrase("Loading is taking a long time."));
    line.textContent = phrase("Loading…");
    if (isTooOld()) return explain(tooOld);
    window.addEventListener("error", explain.bind(null, tooOld));

    var main = document.createElement("script");
    main.onerror = function () {
      explain(phrase("The game could not be downloaded. Check your connection."));
    };
    main.type = "module";
    main.src = root.getAttribute("data-main") || "";
    document.head.appendChild(main);
  }

  root.lang = bestLanguage();
  root.className += " scripted";
  document.addEventListener("DOMContentLoaded", function () {
    start(/** @type {HTMLElement} */ (document.getElementById("loading")));
  });
})();
