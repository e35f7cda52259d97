/* global document */
// Export a model to public/model beside this file, and run `npx vite` here.
import { loadExtractor } from 'birte/web';

const [form, progress, status, rows] = ['form', 'progress', '[role=status]', 'tbody'].map((selector) =>
  document.querySelector(selector),
);
const report = (error) => (status.textContent = error.message);

function show({ triples }) {
  rows.replaceChildren();
  for (const { subject, relation, object, score } of triples) {
    const row = rows.insertRow();
    for (const text of [subject.text, relation, object.text, score.toFixed(2)])
      row.insertCell().textContent = text;
  }
  status.textContent = `Triples found: ${triples.length}`;
}

async function start() {
  const extractor = await loadExtractor('model', {
    onProgress: ({ loaded, total }) => (progress.value = loaded / total),
  }).finally(() => progress.remove());
  form.text.value ||= extractor.examples[0] ?? '';
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    extractor.extract([form.text.value]).then(([extraction]) => show(extraction), report);
  });
  form.querySelector('button').disabled = false;
  status.textContent = 'Ready. The text stays in this browser.';
}

start().catch(report);
