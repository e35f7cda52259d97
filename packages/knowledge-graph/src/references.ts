// Recognises pronouns, and phrases such as "the solution", which mean something else in every text.
import { wordList } from './word-list.ts';

/** A line for each language. Those that are also English nouns, such as Dutch "hen", are left out. */
const pronouns = wordList(`
  i me my myself you your yourself he him his himself she her hers herself it its itself we us our ourselves
    they them their theirs themselves this that these those who whom whose which former latter both each
  ich mich mir du er ihn ihm sie ihr ihnen es wir uns dieser diese dieses
  je tu il elle ils elles nous vous lui eux ceci cela celui-ci celle-ci qui
  yo tú él ella ellos ellas nosotros usted ustedes esto eso
  io egli lei esso essa essi noi voi loro
  eu ele ela eles elas nós você isto isso
  ik jij hij zij wij ze het dit
  jag han hon hun honom henne det vi
  ja ona ono oni
  я ты он она оно мы вы они его её ее ему ей их им это він вона воно вони
  أنا هو هي هم نحن هذا هذه
  הוא היא הם אני אנחנו
  मैं वह यह वे ये हम उसने उन्होंने
  我 你 您 他 她 它 我们 你们 他们 她们 它们 我們 他們 其 这 那 该公司
  私 僕 彼 彼女 彼ら これ それ あれ 同社
  나 저 우리 그 그녀 그들 이것 그것`);
const LONGEST_PRONOUN = Math.max(...pronouns.values().map(({ length }) => length));
/** Pronouns that have a capital anywhere in a sentence. */
const capitalised = wordList('I Sie Ihnen');
/** Pronouns that are names in an English text. */
const alsoNames = wordList('Ella Elle Ela Lei Lui Han Hon Hun Io Eu Ona Ono Yo Du Tu Vi Er Es Esso Mir Loro');
const ENGLISH = /\b(?:the|of|and|is|was|with|for|at|by|to|from)\b/;
const NOT_ENGLISH = /\b(?:el|la|le|les|de|di|da|en|une?|una|que|est|es|ist|und|der|die|das|och|är)\b|[à-ž]/;

const genericNouns = wordList(`solution mixture suspension slurry powder precipitate residue filtrate sample
  product compound material method approach technique system model algorithm framework process
  company firm group team organization organisation city town country man woman author patient`);
const MODIFIER = 'resulting|resultant|obtained|mixed|above|same|final|proposed';
const GENERIC = new RegExp(
  `^(?:(?:the|an?) )?(?:(?:${MODIFIER}) )?(?:${[...genericNouns].join('|')})s?$`,
  'i',
);
const DEMONSTRATIVE = /^(?:[Tt]h(?:is|at|ese|ose|eir)|[Oo]ur|[Ii]ts|[Hh]is|[Hh]er)(?: [\p{Ll}-]+)+$/u;
/** The end of a sentence, but not of a title such as "Dr.", or the start of a line or a quotation. */
const SENTENCE_START = /(?:^|(?<!\b(?:Mr|Mrs|Ms|Dr|Prof))[.!?…:\n\r"“«„`])[\s"'”’)([¿¡*•-]*$/;

/** The text on each side of a mention. Both are empty where its place is unknown. */
export interface Context {
  before: string;
  after: string;
}

/** "US", "IT" and "WHO" are names, and so is a capitalised "He" within a sentence. */
export function isPronoun(name: string, { before, after }: Context): boolean {
  if (name.length > LONGEST_PRONOUN) return false;
  const lower = name.toLowerCase();
  if (!pronouns.has(lower)) return false;
  if (name === lower || capitalised.has(name)) return true;
  if (name.slice(1) !== lower.slice(1) || !SENTENCE_START.test(before)) return false;
  return !alsoNames.has(name) || (NOT_ENGLISH.test(after) && !ENGLISH.test(after));
}

export function isGenericPhrase(name: string, { before }: Context): boolean {
  if (DEMONSTRATIVE.test(name)) return true;
  if (!GENERIC.test(name) || /.[A-Z]/.test(name)) return false;
  return /^[a-z]/.test(name) || SENTENCE_START.test(before);
}
