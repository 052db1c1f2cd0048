// The calls of the program, and what they answer. Texts and sentences count from 0.

/**
 * @typedef {{source: string, texts: number, store: string, annotator: string, warnings: string[]}} About
 * @typedef {{own: string, all: {name: string, label: string}[], guess: ?{label: string, probability: number}}} Labels
 * @typedef {{text: number, id: string, sentence: number, sentences: number, parts: string[], fields: string[][],
 *   svg: string, tokens: string[][], labels: Labels, hasPhrases?: boolean}} Shown
 * @typedef {{first: string, second: string, texts: number, share: number, kappa: number}} Pair
 * @typedef {{classes: string[], done: number, annotators: {name: string, texts: number}[], pairs: Pair[]}} Overview
 * @typedef {{text: number, sentence: number, marks: number[], label: string, left: string, match: string,
 *   right: string, inPhrases: boolean}} Line
 * @typedef {{hits: number, searched: number, lines: Line[],
 *   classes: {label: string, hits: number, withHit: number, texts: number}[]}} Concordance
 * @typedef {{layer: string, pattern: string, label: string, significant: boolean, log_ratio: number}} Pattern
 * @typedef {{label: string, score: number, bias: number, pieces: {text: string, share: number}[]}} Explanation
 *
 * @typedef {object} Replies
 * @property {About} about
 * @property {Shown} text
 * @property {{text: ?number, count: number}} find
 * @property {{text: ?number, state: 'ready' | 'learning' | 'too few labels'}} queue
 * @property {Overview} overview
 * @property {Overview} class
 * @property {{saved: boolean, labels: Labels, overview: Overview}} label
 * @property {Concordance} search
 * @property {?{finding: string, patterns: Pattern[], explains: boolean}} study
 * @property {Explanation} explain
 * @property {{svg: string}} suffixes
 * @property {{svg: string, caption: string}} map
 *
 * @typedef {Record<string, string | number | boolean>} Values
 */

/**
 * @param {string} name
 * @param {Values} values
 * @param {boolean} [changes] whether the call changes something
 * @returns {Promise<Response>}
 */
export async function send(name, values, changes = false) {
  const form = new URLSearchParams();
  for (const [key, value] of Object.entries(values)) form.set(key, String(typeof value === 'boolean' ? +value : value));
  const sent = changes ? fetch(`api/${name}`, {method: 'POST', body: form}) : fetch(`api/${name}?${form}`);
  const response = await sent.catch(() => {
    throw new Error('wortkern view does not answer. Start it again, and open its new address.');
  });
  if (!response.ok) throw new Error(await response.text() || `The program refused with status ${response.status}.`);
  return response;
}

/**
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {Values} [values]
 * @returns {Promise<Replies[Name]>}
 */
export async function ask(name, values = {}) {
  return (await send(name, values, name === 'label' || name === 'class')).json();
}
