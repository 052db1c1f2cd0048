// Labelling. Nothing shows as saved before the program has said so.
import {ask, send} from './api.js';
import {act, buttonsOf, count, download, field, make, on, onEnter, part, percent, setOptions, showTable, tell, warn} from './dom.js';
import {filter, nextText, onShown, place, previous, showAgain, showText} from './texts.js';

/** The other letters do other things. */
const KEYS = '1234567890abdehijklmnopqrstwxyz';
const MOST_SKIPPED = 500;

/** @type {string[]} */
let classes = [];
let own = '';
/** @type {{text: number, before: string, after: string}[]} */
let changes = [];
/** What the queue has offered. @type {number[]} */
let offered = [];

function showOwn() {
  for (const button of buttonsOf('classes')) button.ariaPressed = String(button.value === own);
  field('undo').disabled = changes.length === 0;
}

/** @param {import('./api.js').Overview} overview */
function showOverview(overview) {
  if (overview.classes.length !== classes.length || classes.length === 0) {
    classes = overview.classes;
    part('classes').replaceChildren(...classes.map((name, i) =>
      make('button', {value: name, onclick: () => give(name)}, i < KEYS.length ? make('kbd', {}, KEYS[i]) : '', name)));
    setOptions('show', [['', 'all texts'], ['open', 'not labelled by me'], ['done', 'labelled by me'], ...classes.map((name) => [`=${name}`, name])]);
  }
  Object.assign(part('progress'), {max: place.texts, value: overview.done});
  part('done').textContent = `${count(overview.done)} of ${count(place.texts)} labelled by ${place.annotator}`;
  showTable('annotators', ['annotator', 'texts'], overview.annotators.map(({name, texts}) => [name, count(texts)]));
  showTable('agreement', ['pair', 'texts', 'same label', 'Cohen’s κ'], overview.pairs.map((pair) =>
    [`${pair.first}, ${pair.second}`, count(pair.texts), percent(pair.share), pair.kappa.toFixed(2)]));
  setOptions('by', [['', 'the majority’s labels'], ...overview.annotators.map(({name}) => [name, `labels by ${name}`])]);
  showOwn();
}

/** @param {import('./api.js').Labels} labels */
function comments(labels) {
  const all = labels.all.length > 1 ? ` ${labels.all.map(({name, label}) => `${name}: ${label}`).join(', ')}.` : '';
  return all + (labels.guess ? ` The model guessed “${labels.guess.label}” (${percent(labels.guess.probability)}).` : '');
}

/** Returns whether it is saved. @param {number} text @param {string} label @param {string} seen */
async function save(text, label, seen) {
  tell('Saving …');
  const reply = await ask('label', {text, label, seen, annotator: place.annotator}).catch((error) => {
    tell('');
    throw new Error(`The label of text ${text + 1} was NOT saved. ${error.message}`);
  });
  if (text === place.text) own = reply.labels.own;
  showOverview(reply.overview);
  const now = reply.labels.own === '' ? 'has no label' : `is “${reply.labels.own}”`;
  warn(reply.saved ? '' : `Not saved: text ${text + 1} was changed in another tab, and now ${now}. To replace that, give the label again.`);
  tell(reply.saved ? `Saved: text ${text + 1} ${now}.${comments(reply.labels)}` : '');
  return reply.saved;
}

/** @param {boolean} [leaves] whether the user is done with the text on the screen */
async function advance(leaves = true) {
  const order = field('order').value;
  if (order === '') return nextText();
  if (leaves) offered = [...offered.slice(-MOST_SKIPPED), place.text];
  let reply;
  for (;;) {
    reply = await ask('queue', {order, skipped: offered.join(), ...filter()});
    if (reply.state !== 'learning' || field('order').value !== order) break;
    part('done').textContent = 'The model is learning …';
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  showOverview(await ask('overview', {annotator: place.annotator}));
  if (reply.text !== null) return showText(reply.text);
  if (reply.state === 'ready') return part('status').append(' The queue is empty.');
  part('status').append(' The model needs two texts each of two labels; until then, texts come in order.');
  return leaves ? nextText() : undefined;
}

/** In the queue, to the text that it offered before. */
export function back() {
  const text = field('order').value !== '' && place.sentence === 0 ? offered.pop() : undefined;
  return text === undefined ? previous() : showText(text);
}

export const next = () => place.sentence + 1 < place.sentences ? showText(place.text, place.sentence + 1) : advance();

/** @param {string} label empty to clear it */
async function change(label) {
  const made = {text: place.text, before: own, after: label};
  if (!await save(made.text, label, own)) return;
  if (made.before !== label) changes.push(made);
  showOwn();
  if (label !== '') await advance();
}

/** Only to the text that is on the screen now. @param {string} label empty to clear it */
export function give(label) {
  const meant = place.text;
  act(() => place.text === meant ? change(label) : part('status').append(' A key came before this text did, and was ignored.'));
}

export async function undo() {
  const last = changes.at(-1);
  if (!last) return;
  await save(last.text, last.before, last.after);
  changes.pop();
  await showText(last.text);
}

/** @param {string} key */
export const labelOfKey = (key) => key.length === 1 ? classes[KEYS.indexOf(key)] : undefined;

async function changeAnnotator() {
  const name = field('annotator').value.trim() || place.annotator;
  const overview = await ask('overview', {annotator: name});
  field('annotator').value = place.annotator = name;
  sessionStorage.setItem('annotator', name);
  changes = [];
  offered = [];
  tell('');
  showOverview(overview);
  await showAgain();
}

/** @param {import('./api.js').About} about */
export async function setUpLabels(about) {
  field('annotator').value = place.annotator = sessionStorage.getItem('annotator') ?? about.annotator;
  part('store').textContent = `Labels are saved in ${about.store}.`;
  onShown.push(({labels}) => {
    own = labels.own;
    part('fields').append(comments(labels));
    showOwn();
  });
  on('previous', 'click', back);
  on('next', 'click', next);
  on('undo', 'click', undo);
  part('clear').addEventListener('click', () => give(''));
  on('annotator', 'change', changeAnnotator);
  on('order', 'change', () => {
    offered = [];
    tell('');
    return field('order').value === '' || advance(false);
  });
  onEnter('new-class', async () => {
    showOverview(await ask('class', {name: field('new-class').value, annotator: place.annotator}));
    field('new-class').value = '';
  });
  const stem = about.source.replace(/\/+$/, '').replace(/^.*\/|\.[^/]*$/g, '');
  for (const button of buttonsOf('exports')) {
    button.addEventListener('click', () => act(async () => {
      const file = await send('export', {format: button.value, by: field('by').value});
      download(await file.blob(), `${stem}-labelled.${button.value}`);
    }));
  }
  showOverview(await ask('overview', {annotator: place.annotator}));
}
