// A study's patterns, and the words of a text coloured by their share of its score.
import {ask} from './api.js';
import {act, buttonsOf, field, make, on, part, setOptions} from './dom.js';
import {search} from './search.js';
import {onShown, place, showAgain} from './texts.js';

let explains = false;
let isColoured = false;

async function colour() {
  const {label, score, bias, pieces} = await ask('explain', {text: place.text});
  const largest = pieces.reduce((most, {share}) => Math.max(most, Math.abs(share)), 0.05);
  part('text').replaceChildren();
  for (const {text, share} of pieces) {
    const word = make('span', {title: share.toFixed(3)}, text);
    word.style.background = `rgb(${share > 0 ? '70 140 210' : '235 130 40'} / ${0.6 * Math.abs(share) / largest})`;
    part('text').append(word);
  }
  part('fields').textContent = `Blue speaks for “${label}”, orange against it. The score is ${score.toFixed(2)}, of which ${bias.toFixed(2)} is bias.`;
  isColoured = true;
}

/** For one text at a time, as the colours give the guess away. */
export const toggleColours = () => explains && (isColoured ? showAgain() : colour());

/** @param {import('./api.js').Pattern[]} patterns */
function showPatterns(patterns) {
  const own = patterns.filter(({layer}) => layer === field('layer').value);
  part('patterns').replaceChildren(...own.flatMap(({pattern, layer, label, significant, log_ratio: ratio}, i) => [
    i > 0 && own[i - 1].label === label ? '' : make('h2', {}, label),
    make('button', {
      className: significant ? '' : 'faint',
      title: `${(2 ** ratio).toFixed(1)} times as often here${significant ? '' : '; it may be chance'}`,
      onclick: () => act(async () => {
        await search(pattern, layer);
        buttonsOf('lines')[0]?.click();
        part('hits').scrollIntoView({block: 'center'});
      }),
    }, pattern.replace(/^ | $/g, '␣').replaceAll('\n', '↵')),
  ]));
}

/** Returns whether there is a study. */
export async function setUpStudy() {
  const study = await ask('study');
  if (!study) return false;
  explains = study.explains;
  part('finding').textContent = study.finding;
  setOptions('layer', [...new Set(study.patterns.map(({layer}) => layer))].map((layer) => [layer, layer]));
  showPatterns(study.patterns);
  on('layer', 'change', () => showPatterns(study.patterns));
  on('text', 'click', () => getSelection()?.isCollapsed && toggleColours());
  if (explains) Object.assign(part('text'), {className: 'explains', title: 'Click to colour the words by their share of the score (c)'});
  onShown.push(() => {
    isColoured = false;
  });
  return true;
}
