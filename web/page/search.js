// The concordance.
import {ask} from './api.js';
import {act, buttonsOf, count, field, make, on, onEnter, part, showTable} from './dom.js';
import {hasTreeView, place, setView, showText} from './texts.js';

let query = {pattern: '', layer: '', any_case: false};

/** @param {import('./api.js').Line} line */
function lineButton(line) {
  const button = make('button', {title: `text ${line.text + 1} ${line.label}`},
    make('span', {}, line.left), make('mark', {}, line.match), make('span', {}, line.right));
  button.addEventListener('click', () => act(() => {
    for (const other of buttonsOf('lines')) other.ariaCurrent = String(other === button);
    if (line.inPhrases) setView('phrases');
    else if (query.pattern.startsWith('(') || !hasTreeView()) setView('dependencies');
    return showText(line.text, line.sentence, line.marks);
  }));
  return button;
}

/** @param {number} from the first line to fetch */
async function showLines(from) {
  if (from === 0) for (const id of ['lines', 'counts']) part(id).replaceChildren();
  part('more').hidden = true;
  try {
    const found = await ask('search', {...query, from});
    const scope = found.searched < place.texts ? ` in the ${count(found.searched)} texts that are annotated so far; search again for more` : '';
    part('hits').textContent = `${count(found.hits)} ${found.hits === 1 ? 'hit' : 'hits'}${query.layer && ` on the layer ${query.layer}`}${scope}.`;
    showTable('counts', ['class', 'hits', 'texts with a hit'], found.classes.map((own) =>
      [own.label || '(no label)', count(own.hits), `${count(own.withHit)} of ${count(own.texts)}`]));
    part('lines').append(...found.lines.map(lineButton));
    part('more').hidden = from + found.lines.length >= found.hits;
  } catch (error) {
    part('hits').textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {string} pattern @param {string} layer empty unless it is a study's pattern */
export function search(pattern, layer) {
  field('pattern').value = pattern;
  query = {pattern, layer, any_case: field('any-case').checked};
  return showLines(0);
}

export function setUpSearch() {
  const searchTyped = () => search(field('pattern').value, field('pattern').value === query.pattern ? query.layer : '');
  onEnter('pattern', searchTyped);
  on('find', 'click', searchTyped);
  on('more', 'click', () => showLines(part('lines').childElementCount));
}
