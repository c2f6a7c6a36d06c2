// The controls of a page: the side bar's button, the choices of colours and language, and the blocks of code.

function setUpSidebar() {
  const button = /** @type {HTMLElement} */ (document.getElementById("sidebar-button"));
  const sidebar = /** @type {HTMLElement} */ (document.getElementById("mdbook-sidebar"));
  // Below this width, the style sheet lays the side bar over the page.
  const narrow = matchMedia("(width < 1000px)");
  /** @param {boolean} isShown */
  const show = (isShown) => button.setAttribute("aria-expanded", String(isShown));
  const reset = () => show(!narrow.matches);

  reset();
  narrow.addEventListener("change", reset);
  button.addEventListener("click", () => show(button.getAttribute("aria-expanded") !== "true"));
  document.addEventListener("click", ({ target }) => {
    if (!narrow.matches || !(target instanceof Element) || button.contains(target)) return;
    if (target.closest("a[href]") || !sidebar.contains(target)) show(false);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !narrow.matches) return;
    if (sidebar.contains(document.activeElement)) button.focus();
    show(false);
  });
}

/**
 * Calls `restore` now, and whenever Back returns to this page: another page may have changed a choice,
 * and the browser puts controls back as they were.
 * @param {() => void} restore
 */
function nowAndOnReturn(restore) {
  restore();
  addEventListener("pageshow", () => setTimeout(restore));
}

function setUpColours() {
  const choice = /** @type {HTMLSelectElement} */ (document.getElementById("colours"));
  const apply = () => document.documentElement.style.setProperty("color-scheme", choice.value);
  choice.addEventListener("change", () => {
    apply();
    localStorage.setItem("passgen-colours", choice.value);
  });
  nowAndOnReturn(() => {
    choice.value = localStorage.getItem("passgen-colours") ?? choice.value;
    apply();
  });
}

/** A page that lacks the chosen language shows pipeline text, and leaves the choice as it is. */
function setUpLanguage() {
  const tabs = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("call")]);
  for (const tab of tabs) {
    tab.addEventListener("change", () => localStorage.setItem("passgen-language", tab.id));
  }
  nowAndOnReturn(() => {
    const chosen = tabs.find((tab) => tab.id === localStorage.getItem("passgen-language"));
    if (chosen) chosen.checked = true;
  });
}

/** @param {Element} code */
function setUpCode(code) {
  const language = code.className.match(/language-(\S+)/)?.[1];
  if (language && hljs.getLanguage(language)) hljs.highlightBlock(code);

  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "copy", textContent: "Copy" });
  code.after(button);
  new ClipboardJS(button, { text: () => code.textContent ?? "" }).on("success", () => {
    // The library copies from a hidden field, which took the focus.
    button.focus();
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy"), 1500);
  });
}

setUpSidebar();
document.querySelectorAll("main pre > code").forEach(setUpCode);
// These are last, because a browser that forbids storage throws here.
setUpColours();
setUpLanguage();
