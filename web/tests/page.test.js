// The real page in headless Chromium, served by the built program.
import assert from 'node:assert/strict';
import {execFileSync, spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {get} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {chromium} from 'playwright-core';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PROGRAM = process.env.WORTKERN ?? fromRoot('build/wortkern');
const MARKUP = '<img src=x onerror=alert(1)>';
const TEXTS = ['Das ist ein Haus.', 'Er räumt den Keller auf.', 'Nein. Nie.', `Schau ${MARKUP} an.`, '=1+1 ist zwei.'];
const table = (texts) => `text\n${texts.join('\n')}\n`;

const browser = await chromium.launch({executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium'});
after(() => browser.close());

function scratch(t, content = table(TEXTS)) {
  const folder = mkdtempSync(join(tmpdir(), 'wortkern-'));
  t.after(() => rmSync(folder, {recursive: true}));
  writeFileSync(join(folder, 'texts.csv'), content);
  return folder;
}

const run = (folder, ...words) => execFileSync(PROGRAM, words, {cwd: folder, encoding: 'utf8', stdio: 'pipe'});

async function serve(t, folder, words = ['--classes', 'gut,<b>schlecht</b>'], prefix = []) {
  const [program, ...rest] = [...prefix, PROGRAM, 'view', 'texts.csv', '--lang', 'de', '--no-browser', ...words];
  const child = spawn(program, rest, {cwd: folder, stdio: ['ignore', 'pipe', 'ignore']});
  const ended = once(child, 'exit');
  const kill = () => (child.kill('SIGKILL'), ended);
  t.after(kill);
  const [line] = await Promise.race([once(child.stdout, 'data'), ended.then(() => assert.fail('it did not start'))]);
  return {address: String(line).trim(), kill};
}

async function open(t, address) {
  const page = await browser.newPage({viewport: {width: 1280, height: 800}});
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  page.on('dialog', (dialog) => errors.push(dialog.message()));
  page.setDefaultTimeout(15000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  await page.locator('#picture svg').waitFor();
  return page;
}

const sees = (page, selector, text) => page.locator(selector, {hasText: text}).first().waitFor();

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.waitForFunction(() => document.body.ariaBusy === 'false');
  }
}

async function downloaded(page, selector) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
  return readFileSync(await file.path(), 'utf8');
}

const storedLabels = (folder, ...words) =>
  JSON.parse(run(folder, 'search', 'texts.csv', '.', '--labels', 'texts.csv.labels.sqlite', '--json', ...words)).lines.map((line) => line.label);

test('browses, labels, undoes and searches by keyboard alone', async (t) => {
  const folder = scratch(t);
  const page = await open(t, (await serve(t, folder)).address);
  await press(page, '1', '2', 'ArrowRight');
  await sees(page, '#text span', /^Nie\.$/);
  await press(page, 'u');
  await sees(page, '#status', 'text 2 has no label');
  await sees(page, '#done', '1 of 5');
  await press(page, 'v', 'v');
  await sees(page, '#picture svg', 'NP');
  await press(page, 'v');
  await sees(page, '#table td', 'aufräumen');
  await press(page, 'v');
  await sees(page, '#picture svg', '3×');
  await press(page, '/');
  await page.keyboard.type('[lemma="sein"] [pos="ART"] [pos="NN"]\n');
  await sees(page, '#lines mark', 'ist ein Haus');
  await press(page, 'Tab', 'Tab', 'Tab', 'Enter');
  await sees(page, '#picture svg', 'Haus');
  assert.equal(await page.locator('#picture rect[fill="#ffe9a3" i]').count(), 3);
  await press(page, 'g', '4', 'Enter');
  await sees(page, '#text', MARKUP);
  await press(page, '2');
  await sees(page, '#status', 'is “<b>schlecht</b>”');
  assert.equal(await page.locator('main img, main b').count(), 0);
  assert.deepEqual(storedLabels(folder), ['gut', '', '', '', '<b>schlecht</b>', '']);
  assert.equal(readFileSync(join(folder, 'texts.csv'), 'utf8'), table(TEXTS));
});

test('gives a label to no text unseen, and keeps the keys after a restart', async (t) => {
  const folder = scratch(t);
  const server = await serve(t, folder, ['--classes', 'z,a,m']);
  const page = await open(t, server.address);
  await page.evaluate(() => ['1', '2'].forEach((key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))));
  await sees(page, '#status', 'was ignored');
  assert.deepEqual(storedLabels(folder).slice(0, 2), ['z', '']);
  await server.kill();
  await sees(await open(t, (await serve(t, folder, [])).address), '#classes', '1z2a3m');
});

test('filters, zooms, saves the picture and exports', async (t) => {
  const page = await open(t, (await serve(t, scratch(t))).address);
  await page.fill('#range', '2-5');
  await page.fill('#containing', 'ist');
  await press(page, 'Enter', 'Escape');
  await sees(page, '#text', 'zwei');
  const width = async () => (await page.locator('#picture svg').boundingBox()).width;
  const fitted = await width();
  await press(page, '+', '1');
  await sees(page, '#done', '1 of 5');
  assert.ok(await width() > 1.2 * fitted);
  assert.match(await downloaded(page, '#save'), /^<svg.*zwei/s);
  await page.click('#panels [value=people]');
  assert.match(await downloaded(page, '#exports [value=csv]'), /'=1\+1 ist zwei\."?,gut/);
  assert.match(await downloaded(page, '#exports [value=conllu]'), /# label = gut\n(#.*\n)*1\t=/);
  assert.match(await downloaded(page, '#exports [value=tcf]'), /D-Spin.*gut/s);
  assert.match(await downloaded(page, '#exports [value=xlsx]'), /^PK/);
});

test('loses no confirmed label to kill -9, and finds it in a reordered corpus', async (t) => {
  const texts = Array.from({length: 400}, (_, i) => `Satz Nummer ${i} steht hier.`);
  const folder = scratch(t, table(texts));
  const server = await serve(t, folder);
  const page = await open(t, server.address);
  const pressing = press(page, ...Array(150).fill('1'));
  await page.waitForFunction(() => document.querySelector('progress').value >= 20);
  await server.kill();
  await pressing;
  await press(page, '1');
  await sees(page, '#alert', 'NOT saved');
  const confirmed = await page.locator('progress').evaluate((bar) => bar.value);
  writeFileSync(join(folder, 'texts.csv'), table([...texts, 'Ein neuer Satz.'].reverse()));
  const labels = storedLabels(folder).reverse();
  assert.deepEqual(labels.slice(0, confirmed), Array(confirmed).fill('gut'));
  assert.ok(labels.slice(confirmed + 1).every((label) => label === ''));
  await sees(await open(t, (await serve(t, folder)).address), '#done', new RegExp(`^(${confirmed}|${confirmed + 1}) of 401`));
});

test('two tabs do not overwrite each other, and two annotators see their agreement', async (t) => {
  const folder = scratch(t);
  const {address} = await serve(t, folder, ['--classes', 'a,b', '--annotator', 'one']);
  const [first, second] = [await open(t, address), await open(t, address)];
  await press(first, '1', '2');
  await sees(first, '#done', '2 of 5');
  await press(second, '2');
  await sees(second, '#alert', 'changed in another tab, and now is “a”');
  assert.equal(storedLabels(folder)[0], 'a');

  await second.click('#panels [value=people]');
  await second.fill('#annotator', 'two');
  await press(second, 'Enter', 'Escape');
  await sees(second, '#done', '0 of 5 labelled by two');
  assert.doesNotMatch(await second.textContent('#work'), /one: a/);
  await press(second, '1', '1');
  await sees(second, '#agreement tr', /one, two\s*2\s*50%/);
  assert.deepEqual(storedLabels(folder).slice(0, 2), ['a', '']);
  assert.deepEqual(storedLabels(folder, '--annotator', 'One').slice(0, 2), ['a', 'b']);
  assert.match(spawnSync(PROGRAM, ['view', 'texts.csv'], {cwd: folder, timeout: 10000}).stderr.toString(), /another wortkern view/);
});

test('shows a save that the disk refuses', async (t) => {
  const page = await open(t, (await serve(t, scratch(t), undefined, ['prlimit', '--fsize=0'])).address);
  await press(page, '1');
  await sees(page, '#alert', /NOT saved.*disk/);
  assert.equal(await page.locator('#classes [aria-pressed=true]').count(), 0);
  assert.match(await page.textContent('#done'), /^0 of 5/);
});

test('answers only its own page', async (t) => {
  const folder = scratch(t);
  const {address} = await serve(t, folder);
  const {origin, port} = new URL(address);
  const status = (url, headers) => new Promise((resolve) => get(url, {headers, agent: false}, (reply) => resolve(reply.resume().statusCode)));
  assert.equal(await status(`${address}api/about`, {origin}), 200);
  assert.equal(await status(`${origin}/api/about`), 403);
  assert.equal(await status(`${origin}/${'0'.repeat(32)}/api/about`), 403);
  assert.equal(await status(`${address}api/about`, {host: `example.org:${port}`}), 403);
  assert.equal(await status(`${address}api/about`, {origin: 'http://example.org'}), 403);
  const second = spawnSync(PROGRAM, ['view', 'texts.csv', '--port', port], {cwd: folder, timeout: 10000});
  assert.match(second.stderr.toString(), /cannot listen on port.*--port/);
});

test('follows a study, and offers a wrong label first without giving the guess away', async (t) => {
  const rows = Array.from({length: 60}, (_, i) => `Der Zug ${i} fährt ${i % 2 === 0 ? 'leider nicht' : 'heute pünktlich'}.,${i % 2 === 0 || i === 31 ? 'ärger' : 'froh'}`);
  const folder = scratch(t, `text,label\n${rows.join('\n')}\n`);
  run(folder, 'study', 'texts.csv', '--lang', 'de', '--layers', 'tokens', '--kernels', 'bag', '-o', 'out');
  const page = await open(t, (await serve(t, folder, ['--study', 'out'])).address);
  await page.click('#patterns button:has-text("leider")');
  await sees(page, '#counts tr', /ärger\s*30\s*30 of 31/);
  await page.locator('#picture rect[fill="#ffe9a3" i]').first().waitFor();
  await page.click('#text');
  await sees(page, '#fields', 'Blue speaks for “ärger”');
  assert.ok(Number(await page.getAttribute('#text span:has-text("leider")', 'title')) > 0.1);

  await page.selectOption('#order', 'doubtful');
  await sees(page, '#text', 'Zug 31');
  assert.doesNotMatch(await page.textContent('#work'), /guessed/);
  await page.click('#classes [value=froh]');
  await sees(page, '#status', 'The model guessed “froh”');
});

test('a click on the map opens the text', async (t) => {
  const page = await open(t, (await serve(t, scratch(t))).address);
  await page.click('#panels [value=map]');
  await page.locator('#map [data-key="3"] circle').dispatchEvent('click');
  await sees(page, '#text', MARKUP);
  assert.equal(await page.locator('#map [data-key]').count(), TEXTS.length);
  await page.locator('#map .shown[data-key="3"]').waitFor();
});
