// What the colours mean, and small helpers for the page's elements.

/** @import { SheetData } from "./sheet.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Text goes in as `textContent`, so that it stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {Partial<CSSStyleDeclaration>} [style]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function add(parent, tag, properties = {}, style = {}) {
  const element = Object.assign(parent.appendChild(document.createElement(tag)), properties);
  Object.assign(element.style, style);
  return element;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count > Number.MAX_SAFE_INTEGER ? "about " : ""}${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Blob} blob @param {string} download The file's name. */
export function saveFile(blob, download) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Each colour with its label and its class. @param {SheetData} data */
export function legendKeys({ swatches, guide }) {
  return [...swatches.map((swatch) => [...swatch, "key"]), ...(guide?.label ? [[guide.colour, guide.label, "key line"]] : [])];
}

/** @param {HTMLElement} legend @param {SheetData} data */
export function showLegend(legend, data) {
  legend.replaceChildren();
  if (data.heading) add(legend, "span", { textContent: data.heading });
  if (data.bar) {
    const bar = add(legend, "div", { className: "bar" }, { background: `linear-gradient(to right, ${data.bar.colours})` });
    const labels = data.bar.ticks.map(([position, textContent]) => add(bar, "span", { textContent }, { left: `${position * 100}%` }));
    /** @type {DOMRect[]} */
    const taken = [];
    for (const label of labels) {
      const box = label.getBoundingClientRect();
      if (taken.some((other) => box.left < other.right + 6 && other.left < box.right + 6)) label.remove();
      else taken.push(box);
    }
  }
  for (const [background, label, className] of legendKeys(data)) {
    const entry = add(legend, "span");
    add(entry, "span", { className }, { background });
    entry.append(label);
  }
}
