// The search. What a query names comes first, and then what MiniSearch finds in the prose.

/**
 * A page or an option, as search.rs writes it.
 * @typedef {object} Topic
 * @property {string} title
 * @property {string} kind What it is, and what it belongs to.
 * @property {string} address From the top of the site.
 * @property {string[]} names Its flags, and its names in each language.
 * @property {string[]} [looseNames] Filled in when the index has loaded.
 * @property {string[]} [runs] The flags of all that it runs. Only a pass or a pipeline has these.
 * @property {string} teaser
 * @property {string} text Searched, but not shown.
 * @property {Topic[]} [options] Only a page has these.
 */

/** @typedef {(query: string) => Topic[]} Finder */

const MOST_RESULTS = 50;

/**
 * What `index-bitwidth`, `index_bitwidth` and `indexBitwidth` have in common.
 * @param {string} name
 */
const loosely = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * The names that `query` may hold. Pasted code has several, and so has a flag with words beside it.
 * Other words can only spell one.
 * @param {Topic[]} pages
 * @param {string} query
 */
function namesIn(pages, query) {
  /** @type {string[]} */
  const parts = query.match(/[\p{L}\p{N}_][\p{L}\p{N}_-]*/gu) ?? [];
  const isCode = /[(){}=:;]|--|\w\.\w/.test(query);
  const spellsPage = pages.some((page) => page.looseNames?.includes(loosely(query)));
  const hasFlag = !spellsPage && pages.some((page) => page.runs && parts.includes(page.title));
  return [...new Set([query, ...(isCode || hasFlag ? parts : [])])].filter(loosely);
}

/**
 * How well `names` name `topic`. An exact spelling beats a loose one, and a page beats an option.
 * @param {Topic} topic
 * @param {{exact: string, loose: string}[]} names
 */
function nameScore(topic, names) {
  let score = 0;
  for (const { exact, loose } of names) {
    if (topic.title === exact) score += 200;
    else if (topic.names.includes(exact)) score += 100;
    else if (topic.looseNames?.includes(loose)) score += 1;
  }
  return topic.options ? 10 * score : score;
}

/**
 * What `query` names, best first, and then the pipelines that run it. An option also counts the
 * names of its page, so that `tile{size=8}` and `tile si` lead to the `size` of `tile`.
 * @param {Topic[]} pages
 * @param {string} query
 */
function named(pages, query) {
  const names = namesIn(pages, query).map((exact) => ({ exact, loose: loosely(exact) }));
  const last = names[names.length - 1];
  const scored = pages.flatMap((page) => {
    const score = nameScore(page, names);
    const isBeingTyped = (/** @type {Topic} */ option) =>
      query.startsWith(`${page.title} `) && loosely(option.title).startsWith(last.loose);
    const options = (page.options ?? []).map((option) => {
      const own = nameScore(option, names) || Number(isBeingTyped(option));
      return { topic: option, score: own && own + score };
    });
    return [{ topic: page, score }, ...options];
  });
  const found = scored.filter(({ score }) => score > 0);
  found.sort((first, second) => second.score - first.score);
  const running = pages.filter((page) => names.some(({ exact }) => page.runs?.includes(exact)));
  return [...found.map(({ topic }) => topic), ...running];
}

/**
 * If `query` is shaped like an operation, the passes and options among `topics`, and first those that
 * spell it out. Its parts are no names, though a group may be called like its dialect.
 * @param {Topic[]} topics
 * @param {string} query
 */
function aboutOperation(topics, query) {
  if (!/^[a-z]\w*(\.[a-z]\w*)+$/.test(query)) return [];
  const specific = topics.filter(({ kind }) => kind !== "Group");
  return [...specific.filter(({ teaser, text }) => (teaser + text).includes(query)), ...specific];
}

/** @param {string} file */
function loadScript(file) {
  return new Promise((onload, onerror) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: path_to_root + file, onload, onerror }));
  });
}

/** @returns {Promise<Finder>} */
async function loadFinder() {
  await Promise.all([loadScript("searchindex.js"), loadScript("minisearch.js")]);
  const topics = searchIndex.flatMap((page) => [page, ...(page.options ?? [])]);
  for (const topic of topics) topic.looseNames = topic.names.map(loosely);
  const prose = new MiniSearch({
    fields: ["title", "names", "kind", "teaser", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u),
    searchOptions: {
      combineWith: "AND",
      prefix: true,
      fuzzy: 0.12,
      boost: { title: 5, teaser: 2 },
    },
  });
  prose.addAll(topics.map((topic, id) => ({ ...topic, id })));
  return (query) => {
    const inProse = prose.search(query).map(({ id }) => topics[id]);
    const first = [...aboutOperation(inProse, query), ...named(searchIndex, query)];
    return [...new Set([...first, ...inProse])];
  };
}

/**
 * @param {Topic} topic
 * @param {number} position
 */
function resultLink({ title, kind, teaser, address }, position) {
  const link = document.createElement("a");
  Object.assign(link, { href: path_to_root + address, id: `result-${position}`, tabIndex: -1 });
  link.setAttribute("role", "option");
  for (const [tag, textContent] of Object.entries({ strong: title, small: kind, p: teaser })) {
    link.append(Object.assign(document.createElement(tag), { textContent }), " ");
  }
  return link;
}

/** @param {number} found */
function countOf(found) {
  if (found > MOST_RESULTS) return `The first ${MOST_RESULTS} of ${found} results`;
  return found === 1 ? "1 result" : `${found || "No"} results`;
}

function setUpSearch() {
  const [form, panel, count, list] = ["", "-panel", "-count", "-results"].map(
    (part) => /** @type {HTMLElement} */ (document.getElementById(`search${part}`)),
  );
  const field = /** @type {HTMLInputElement} */ (document.getElementById("search-field"));
  /** @type {Promise<Finder> | undefined} */
  let finder;
  /** @type {HTMLAnchorElement[]} */
  let links = [];
  let listedQuery = "";
  let selected = 0;

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    field.setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {number} position */
  function select(position) {
    links[selected]?.removeAttribute("aria-selected");
    selected = Math.max(0, Math.min(position, links.length - 1));
    links[selected]?.setAttribute("aria-selected", "true");
    links[selected]?.scrollIntoView({ block: "nearest" });
    field.setAttribute("aria-activedescendant", links[selected]?.id ?? "");
  }

  /** Resolves when the list is that of the field's text, however long the index takes to load. */
  async function update() {
    setOpen(field.value.trim() !== "");
    finder ??= loadFinder();
    const find = await finder.catch(() => undefined);
    const query = field.value.trim();
    if (query === listedQuery) return;
    listedQuery = query;
    const found = find?.(query) ?? [];
    count.textContent = find ? countOf(found.length) : "The search index could not be loaded.";
    links = found.slice(0, MOST_RESULTS).map(resultLink);
    list.replaceChildren(...links);
    select(0);
  }

  field.addEventListener("focus", update);
  field.addEventListener("input", update);
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      select(selected + step);
    }
    if (event.key === "Escape") field.blur();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    links[selected]?.click();
  });
  // The field keeps the focus while a result is pressed, or the list would close before the click.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => field.blur());
  field.addEventListener("blur", () => setOpen(false));
  document.addEventListener("keydown", (event) => {
    const isShortcut =
      ["/", "s"].includes(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (!isShortcut || document.activeElement?.matches("#search-field, select")) return;
    event.preventDefault();
    field.focus();
    field.select();
  });

  const linkedQuery = new URLSearchParams(location.search).get("search");
  if (linkedQuery) {
    field.value = linkedQuery;
    field.focus();
    update();
  }
}

setUpSearch();
