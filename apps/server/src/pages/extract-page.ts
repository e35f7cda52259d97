import { type Markup, markup } from '@birte/report';
import { type Model, MOST_FILE_BYTES } from '../admission.ts';
import { typeStyle } from './entity-markup.ts';
import { countOf, sitePage } from './site.ts';

/** With more relations than this, the list starts folded. */
const MOST_OPEN = 24;

function knowledgeMarkup({ relations, entityTypes }: Model): Markup {
  const types = entityTypes.map(
    (type) => markup`<mark style="${typeStyle(type, entityTypes)}">${type}</mark> `,
  );
  return markup`<details class="knows" ${relations.length <= MOST_OPEN && 'open'}><summary>This model knows ${countOf(
    relations.length,
    'relation',
  )}${types.length > 0 && ` and ${countOf(types.length, 'entity type')}`}</summary><p>${relations.map(
    (relation) => markup`<i>${relation}</i> `,
  )}</p><p>${types}</p></details>`;
}

export function extractPage(model: Model): string {
  const examples = model.examples.map(
    (text) => markup`<button type="button" class="example" dir="auto">${text}</button>`,
  );
  const body = markup`<div class="ask"><form data-most-bytes="${MOST_FILE_BYTES}">
<label for="text">Paste some text, or drop text and Markdown files anywhere on the page.</label>
<textarea id="text" rows="7" dir="auto" required autofocus></textarea>
<div class="tools"><button class="primary" title="Ctrl+Enter">Extract</button><button type="button" id="choose">Choose files</button><input type="file" multiple hidden><span role="status" id="working"></span></div>
<noscript>This page needs JavaScript. Programs use POST /extract.</noscript>
</form><aside>${examples.length > 0 && markup`<h2>Try an example</h2>${examples}`}${knowledgeMarkup(model)}</aside></div>
<div id="result"></div>`;
  return sitePage({ path: '/', hasModel: true }, { title: 'Extract', script: 'extract.page.ts', body });
}
