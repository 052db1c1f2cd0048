// Shows one sentence of one text, and moves among those that the filter lets through.
import {ask} from './api.js';
import {act, buttonsOf, count, field, make, on, onEnter, part, pressTab, showTable, tell} from './dom.js';
import {setUpPicture, showPicture} from './picture.js';

const COLUMNS = ['', 'word', 'lemma', 'tag', 'universal tag', 'features', 'head', 'relation', 'entity'];
const STYLES = ['tokens', 'lemmas', 'tags', 'sideways', 'bent'];
const LAST_SENTENCE = 1e9;

export const place = {text: 0, sentence: 0, sentences: 0, texts: 0, annotator: ''};
/** @type {((shown: import('./api.js').Shown) => unknown)[]} */
export const onShown = [];
let view = 'dependencies';
let hasChosenView = false;
/** @type {number[]} */
let marks = [];

export function filter() {
  const [show, range, containing] = ['show', 'range', 'containing'].map((id) => field(id).value);
  return {show, range, containing, annotator: place.annotator};
}

async function showSuffixTree() {
  const {svg} = await ask('suffixes', {sequence: field('sequence').value, words: field('words').checked});
  showPicture(svg, '');
}

/** @param {number} text @param {number} [sentence] @param {number[]} [marked] tokens to highlight
 * @returns {Promise<void>} */
export async function showText(text, sentence = 0, marked = []) {
  const style = Object.fromEntries(STYLES.map((id) => [id, field(id).checked]));
  const shown = await ask('text', {text, sentence, kind: view, marks: marked.join(), annotator: place.annotator, ...style});
  if (view === 'dependencies' && shown.svg === '' && shown.hasPhrases && !hasChosenView) {
    setView('phrases');
    return showText(text, sentence, marked);
  }
  Object.assign(place, {text, sentence: shown.sentence, sentences: shown.sentences});
  marks = marked;
  history.replaceState(null, '', `#${text + 1}`);
  field('number').value = String(text + 1);
  const current = make('span', {}, shown.parts[1]);
  part('text').replaceChildren(shown.parts[0], current, shown.parts[2]);
  part('reading').scrollTop = shown.sentence === 0 ? 0 : current.offsetTop - part('text').offsetTop - 20;
  const fields = shown.fields.map(([name, value]) => `${name}: ${value}`);
  if (shown.id !== String(text + 1)) fields.unshift(shown.id);
  if (shown.sentences > 1) fields.unshift(`sentence ${shown.sentence + 1} of ${shown.sentences}`);
  part('fields').textContent = fields.join(' · ');
  if (view === 'table') showTable('table', COLUMNS, shown.tokens);
  else if (view !== 'suffixes') showPicture(shown.svg, 'This sentence has no such tree.');
  for (const listener of onShown) await listener(shown);
}

export const showAgain = () => showText(place.text, place.sentence, marks);

/** The next selected text from this one on, if any. @param {number} from @param {boolean} [back] */
export async function find(from, back = false) {
  if (from < 0) return null;
  const wanted = filter();
  const found = await ask('find', {from, back, ...wanted});
  part('selected').textContent = wanted.show || wanted.range || wanted.containing ? `${count(found.count)} selected` : '';
  return found.text;
}

/** @param {number} from @param {boolean} back @param {number} [sentence] */
async function jump(from, back, sentence = 0) {
  const text = await find(from, back);
  if (text === null) tell(back ? 'There is no earlier text.' : 'There is no further text.');
  else await showText(text, sentence);
}

export const first = () => jump(0, false);
export const last = () => jump(place.texts - 1, true);
export const nextText = () => jump(place.text + 1, false);
export const previous = () => place.sentence > 0 ? showText(place.text, place.sentence - 1) : jump(place.text - 1, true, LAST_SENTENCE);

/** @param {string} name */
export function setView(name) {
  view = name;
  pressTab('views', name);
  part('table').hidden = name !== 'table';
  part('picture').hidden = part('tools').hidden = name === 'table';
  part('style').hidden = name === 'suffixes';
  part('suffix-tools').hidden = name !== 'suffixes';
}

export const hasTreeView = () => view !== 'table' && view !== 'suffixes';

/** @param {string} name */
function changeView(name) {
  hasChosenView = true;
  setView(name);
  return name === 'suffixes' ? showSuffixTree() : showAgain();
}

export function nextView() {
  const names = buttonsOf('views').map((button) => button.value);
  return changeView(names[(names.indexOf(view) + 1) % names.length]);
}

function goTo() {
  const [number, sentence = 1] = field('number').value.replaceAll(',', '').split(':').map(Number);
  field('number').blur();
  if (Number.isInteger(number) && number >= 1 && number <= place.texts) return showText(number - 1, Math.max(Math.trunc(sentence) || 1, 1) - 1);
  field('number').value = String(place.text + 1);
  return tell(`Texts are numbered from 1 to ${count(place.texts)}.`);
}

export function setUpTexts() {
  setUpPicture(() => view === 'suffixes' ? 'suffix-tree.svg' : `tree-${place.text + 1}-${place.sentence + 1}.svg`);
  setView(view);
  part('total').textContent = `of ${count(place.texts)}`;
  for (const button of buttonsOf('views')) button.addEventListener('click', () => act(() => changeView(button.value)));
  on('first', 'click', first);
  on('last', 'click', last);
  onEnter('number', goTo);
  on('style', 'change', showAgain);
  on('suffix-tools', 'input', showSuffixTree);
  on('filter', 'change', async () => {
    const text = await find(0);
    if (text === null) tell('No text passes the filter.');
    else await showText(text);
  });
}
