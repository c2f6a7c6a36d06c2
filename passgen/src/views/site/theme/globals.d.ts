// What the frame and the other scripts of a page define, for the type checker. No site holds this file.

/** The way from this page to the top of the site, such as `../`. */
declare const path_to_root: string;
declare const searchIndex: Topic[];
declare const MiniSearch: typeof import("minisearch").default;

declare const hljs: {
  getLanguage(name: string): object | undefined;
  highlightBlock(code: Element): void;
};

declare class ClipboardJS {
  constructor(button: Element, options: { text(): string });
  on(event: "success", listener: () => void): this;
}
