// Pans and zooms a drawing that the program has laid out.
import {download, make, on, part} from './dom.js';

const frame = part('picture');
const view = {x: 0, y: 0, scale: 1};
let source = '';

function place() {
  frame.querySelector('svg')?.style.setProperty('transform', `translate(${view.x}px, ${view.y}px) scale(${view.scale})`);
}

export function fit() {
  const svg = frame.querySelector('svg');
  if (!svg || frame.clientWidth === 0) return;
  const [width, height] = [svg.width.baseVal.value, svg.height.baseVal.value];
  view.scale = Math.min(frame.clientWidth / width, frame.clientHeight / height, 1.4);
  view.x = (frame.clientWidth - view.scale * width) / 2;
  view.y = 0;
  place();
}

/** @param {number} x @param {number} y */
export function pan(x, y) {
  view.x += x;
  view.y += y;
  place();
}

/** @param {number} factor @param {number} [x] @param {number} [y] the point that stays where it is */
export function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
  if (view.scale * factor > 20) return;
  view.scale *= factor;
  pan((view.x - x) * (factor - 1), (view.y - y) * (factor - 1));
}

/** @param {string} svg */
export const parseSvg = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;

/** @param {string} svg @param {string} otherwise what to say if it is empty */
export function showPicture(svg, otherwise) {
  source = svg;
  frame.replaceChildren(svg === '' ? make('p', {className: 'faint'}, otherwise) : parseSvg(svg));
  fit();
}

/** @param {() => string} name of a saved file */
export function setUpPicture(name) {
  frame.addEventListener('pointerdown', (event) => frame.setPointerCapture(event.pointerId));
  frame.addEventListener('pointermove', (event) => {
    if (frame.hasPointerCapture(event.pointerId)) pan(event.movementX, event.movementY);
  });
  frame.addEventListener('wheel', (event) => {
    event.preventDefault();
    const box = frame.getBoundingClientRect();
    zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100) / 500), event.x - box.x, event.y - box.y);
  }, {passive: false});
  new ResizeObserver(fit).observe(frame);
  on('smaller', 'click', () => zoom(0.8));
  on('larger', 'click', () => zoom(1.25));
  on('fit', 'click', fit);
  on('save', 'click', () => source !== '' && download(new Blob([source], {type: 'image/svg+xml'}), name()));
}
