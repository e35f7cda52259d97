// Recognises numbers, quantities, dates and units by their spelling.
import { wordList } from './word-list.ts';

const LOCALES = 'de fr es it pt nl sv pl ru uk tr ar hi zh ja ko'.split(' ');
const HAN_DIGITS = '〇零一二两三四五六七八九十';
/** A numeral does not begin with "hundred" or "thousand", as names such as 百度 do. */
const NUMERAL = String.raw`\p{N}+[百千万亿億]*|[${HAN_DIGITS}][${HAN_DIGITS}百千万亿億]*`;
const TOKEN = new RegExp(String.raw`${NUMERAL}|[[\p{L}\p{M}]--[${HAN_DIGITS}]]+|[\p{Sc}%‰°]`, 'gv');
const STARTS_AS_NUMERAL = new RegExp(String.raw`^[\p{N}${HAN_DIGITS}]`, 'u');
const SYMBOL =
  /^(?:[fpnμumcdhkMGT]?(?:m|g|s|[lL]|mol|M|N|Pa|bar|Torr|J|cal|eV|W|Wh|V|A|Ah|Ω|F|Hz|Da|B|bps|K)|[\p{Sc}%‰°])$/u;
/** With a unit that no list has: "300 employees", "1607人", "52.5 (inhabitants per acre)". */
const ANY_QUANTITY = /^\d[\d.,]*(?: \p{Ll}+|[万亿億]?\p{sc=Han})$|^\d+\.\d+ [\p{Ll}\p{P} ]+$/u;

const otherSymbols =
  wordList(`h hr hrs min mins sec d yr t C T S Å deg degC degF oC rpm ppm ppb atm psi mmHg wt
  vol eq equiv sccm cc ha ft mi lb lbs oz mph kph dB IU USD EUR GBP JPY CNY ml ML Kg KG Km KM
  metre metres kilometre kilometres litre litres ton tons tonne tonnes dollar dollars euro euros cent cents`);
const numberWords = wordList(`zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
  hundred hundreds thousand thousands million millions billion billions trillion dozen dozens half
  zwei drei vier fünf zehn deux trois quatre cinq dix dos tres cuatro cinco diez два три четыре пять десять`);
/** What stands before, between and after the numbers of a quantity or a date. */
const connectives = wordList(`about around approximately approx ca nearly almost over under more less than up
  to and or of per from between the square cubic x st nd rd th e E T Z am pm a p AM PM BC AD BCE CE pH
  de del le er à bis et y г года 约 月 日 号 時 点 분 월 일`);

interface Vocabulary {
  /** Units that stand for nothing else in English. */
  englishUnits: Set<string>;
  units: Set<string>;
  months: Set<string>;
  /** Months and weekdays, which are dates by themselves. */
  englishDays: Set<string>;
}

function tokensOf(name: string): string[] {
  return name.match(TOKEN) ?? [];
}

function unitNames(locale: string): string[] {
  return Intl.supportedValuesOf('unit').flatMap((unit) =>
    (locale === 'en' ? (['long'] as const) : (['long', 'short'] as const)).flatMap((unitDisplay) => {
      const format = new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay });
      return [1, 2, 5].flatMap((amount) => tokensOf(format.format(amount).normalize('NFKC')));
    }),
  );
}

function dateNames(locale: string, options: Intl.DateTimeFormatOptions): string[] {
  const format = new Intl.DateTimeFormat(locale, { ...options, calendar: 'gregory', timeZone: 'UTC' });
  // Twelve dates that fall in every month and on every weekday.
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month));
  return dates.flatMap((date) => tokensOf(format.format(date)));
}

let known: Vocabulary | undefined;

/** From the Unicode CLDR data that Node carries. */
function vocabulary(): Vocabulary {
  const words = (tokens: string[]): Set<string> => new Set(tokens.filter((token) => !isNumber(token)));
  return (known ??= {
    englishUnits: words(unitNames('en').filter((name) => !/^(stones?|fluid)$/.test(name))),
    units: words(['en', ...LOCALES].flatMap(unitNames)),
    months: words([
      ...['en', ...LOCALES].flatMap((locale) => dateNames(locale, { month: 'long', day: 'numeric' })),
      ...LOCALES.flatMap((locale) => dateNames(locale, { month: 'long' })),
      ...dateNames('en', { month: 'short', weekday: 'long' }),
      'Sept',
    ]),
    englishDays: words(dateNames('en', { month: 'long', weekday: 'long' })),
  });
}

function isNumber(token: string): boolean {
  return STARTS_AS_NUMERAL.test(token) || numberWords.has(token.toLowerCase());
}

function isSymbol(token: string): boolean {
  return SYMBOL.test(token) || otherSymbols.has(token);
}

/** `before` is the text that leads up to the name: K after a number is kelvin, and elsewhere potassium. */
export function isValue(name: string, before: string): boolean {
  const { englishUnits, units, months, englishDays } = vocabulary();
  if (englishDays.has(name)) return true;
  // Such as 3M, E-3 and p53.
  if (/^(?:\d\p{Lu}$|\p{Lu}-?\d|\p{L}\d\d)/u.test(name)) return false;
  if (ANY_QUANTITY.test(name)) return true;
  const isUnit = (token: string): boolean => isSymbol(token) || units.has(token);
  const fits = (token: string): boolean =>
    isUnit(token) || months.has(token) || connectives.has(token) || isNumber(token);
  // Most names fail at their first word, which is quicker to find than all of them.
  const opening = /^[A-Za-z]{3,}(?= |$)/.exec(name);
  if (opening && !fits(opening[0])) return false;
  const tokens = tokensOf(name.replace(/^US ?(?=\$)/, ''));
  if (!tokens.every(fits)) return false;
  const first = tokens.find((token) => !connectives.has(token));
  if (first === undefined) return false;
  if (isNumber(first) || (months.has(first) && tokens.some(isNumber))) return true;
  if (!isUnit(first)) return false;
  const mayBeName = /^\p{Lu}\p{L}?$/u.test(first);
  return /\p{N}\s?$/u.test(before) || englishUnits.has(first) || (isSymbol(first) && !mayBeName);
}
