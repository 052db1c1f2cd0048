// The map of the texts. A click on a dot opens its text.
import {ask} from './api.js';
import {act, field, part} from './dom.js';
import {parseSvg} from './picture.js';
import {onShown, place, showText} from './texts.js';

function markShownText() {
  part('map').querySelector('.shown')?.classList.remove('shown');
  const dot = part('map').querySelector(`[data-key="${place.text}"]`);
  dot?.classList.add('shown');
  dot?.parentNode?.append(dot);
}

/** It may take seconds, so it does not queue with the other actions. */
export async function showMap() {
  const layer = field('map-layer').value;
  part('map-caption').textContent = 'Drawing the map…';
  const map = await ask('map', {layer, annotator: place.annotator}).catch((error) => ({svg: '', caption: error.message}));
  if (layer !== field('map-layer').value) return;
  part('map').replaceChildren(map.svg && parseSvg(map.svg));
  part('map-caption').textContent = map.caption;
  markShownText();
}

export function setUpMap() {
  onShown.push(markShownText);
  field('map-layer').addEventListener('change', showMap);
  part('map').addEventListener('click', ({target}) => {
    const key = /** @type {Element} */ (target).closest('[data-key]')?.getAttribute('data-key');
    if (key) act(() => showText(Number(key)));
  });
}
