// Starts the page, and ties keys to actions.
import {ask} from './api.js';
import {act, buttonsOf, field, part, pressTab, warn} from './dom.js';
import {back, give, labelOfKey, next, setUpLabels, undo} from './labels.js';
import {setUpMap, showMap} from './map.js';
import {fit, pan, zoom} from './picture.js';
import {setUpSearch} from './search.js';
import {setUpStudy, toggleColours} from './study.js';
import {first, last, nextView, place, setUpTexts, showText} from './texts.js';

/** @param {string} name */
function showPanel(name) {
  pressTab('panels', name);
  // A study's patterns lead to a search.
  for (const {value} of buttonsOf('panels')) part(`${value}-panel`).hidden = value !== name && !(name === 'study' && value === 'search');
  if (name === 'map') showMap();
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  ArrowLeft: back, ArrowRight: next, Home: first, End: last, u: undo,
  v: nextView, c: toggleColours, f: fit, '+': () => zoom(1.25), '-': () => zoom(0.8),
};
/** @type {Record<string, [number, number]>} */
const PANS = {ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60]};

/** Returns whether the key did something. @param {KeyboardEvent} event */
function handleKey({key, shiftKey, repeat, ctrlKey, metaKey, altKey, target}) {
  const element = /** @type {HTMLElement} */ (target);
  if (key === 'Escape') element.blur();
  if (ctrlKey || metaKey || altKey || element.matches('select, input:not([type=checkbox])')) return false;
  const label = key === 'Delete' ? '' : labelOfKey(key);
  if (key === '/' && part('search-panel').hidden) showPanel('search');
  if (key === '/' || key === 'g') {
    field(key === 'g' ? 'number' : 'pattern').focus();
    field(key === 'g' ? 'number' : 'pattern').select();
  } else if (shiftKey && key in PANS) {
    pan(...PANS[key]);
  } else if (key in ACTIONS) {
    if (!repeat || key !== 'u') act(ACTIONS[key]);
  } else if (label === undefined) {
    return false;
  } else if (!repeat) { // a key that is held down must not label texts unread
    give(label);
  }
  return true;
}

async function start() {
  const about = await ask('about');
  place.texts = about.texts;
  document.title = `${about.source} · wortkern`;
  part('source').textContent = about.source;
  warn(about.warnings.join(' '));
  setUpTexts();
  setUpSearch();
  setUpMap();
  const [hasStudy] = await Promise.all([setUpStudy(), setUpLabels(about)]);
  for (const button of buttonsOf('panels')) {
    button.hidden = button.value === 'study' && !hasStudy;
    button.addEventListener('click', () => showPanel(button.value));
  }
  showPanel(hasStudy ? 'study' : 'search');
  document.addEventListener('keydown', (event) => handleKey(event) && event.preventDefault());
  // A list that was opened with the mouse would keep the keys for itself.
  for (const select of document.querySelectorAll('select')) {
    select.addEventListener('change', () => select.matches(':hover') && select.blur());
  }
  await showText(Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), about.texts) - 1);
}

act(start);
