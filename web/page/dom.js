// Users' text only ever enters the page as text nodes.

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input or a select. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/** @param {string} id */
export const buttonsOf = (id) => [...part(id).querySelectorAll('button')];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id @param {string[]} titles @param {string[][]} rows */
export function showTable(id, titles, rows) {
  const table = make('table', {}, make('tr', {}, ...titles.map((title) => make('th', {}, title))));
  for (const row of rows) table.append(make('tr', {}, ...row.map((cell) => make('td', {}, cell))));
  part(id).replaceChildren(rows.length > 0 ? table : '');
}

/** Keeps the choice if it is still there. @param {string} id @param {string[][]} options each a value and its text */
export function setOptions(id, options) {
  const select = /** @type {HTMLSelectElement} */ (part(id));
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => make('option', {value, selected: value === chosen}, text)));
}

/** @param {string} id @param {string} value */
export function pressTab(id, value) {
  for (const button of buttonsOf(id)) button.ariaPressed = String(button.value === value);
}

/** @param {number} number */
export const count = (number) => number.toLocaleString('en');

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} text */
export function tell(text) {
  part('status').textContent = text;
}

/** @param {string} text empty to take the warning away */
export function warn(text) {
  part('alert').textContent = text;
  part('alert').hidden = text === '';
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const link = make('a', {href: URL.createObjectURL(blob), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

let pending = Promise.resolve();

/**
 * Actions run one after the other, so that replies cannot overtake each other.
 * @param {() => unknown} action
 */
export function act(action) {
  const own = pending.then(action).catch((error) => warn(error.message)).then(() => {
    document.body.ariaBusy = String(pending !== own);
  });
  pending = own;
  document.body.ariaBusy = 'true';
}

/** @param {string} id @param {string} event @param {() => unknown} action */
export function on(id, event, action) {
  part(id).addEventListener(event, () => act(action));
}

/** @param {string} id @param {() => unknown} action */
export function onEnter(id, action) {
  part(id).addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && !event.isComposing) act(action);
  });
}
