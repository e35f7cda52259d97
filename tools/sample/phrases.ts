// The sample's grammar. A phrase is about a topic, and `{it}` is the topic's name. `(a|b)` is a choice.
// `{city born_in}` is a new city, with the triple (topic, born_in, city); `<` turns a triple round, and a slot
// without a relation is a distractor.
export type Kind = 'person' | 'company' | 'school' | 'city' | 'country' | 'book';

/** What may follow the topic's name. */
export const predicates: Partial<Record<Kind, string[]>> = {
  person: [
    '(was born in|comes from|is a native of) {city born_in}',
    '(lives in|has settled in|now makes a home in) {city lives_in}',
    '(was born in {city born_in lives_in} and still lives there|has lived in {city born_in lives_in} since birth)',
    '(moved|relocated) from {city} to {city lives_in}',
    '(works for|is employed by|has joined|is an engineer at) {company works_for}',
    'left {company} (for|to join) {company works_for}',
    '(founded|started|set up) {company founded}',
    '(founded|started) both {company founded} and {company founded}',
    '(founded and still runs|started and now heads) {company founded leads}',
    '(runs|heads|is the chief executive of) {company leads}',
    '(studied at|graduated from|earned a degree at) {school studied_at}',
    '(teaches at|lectures at) {school works_for}',
    '(studied and now teaches at|is both a graduate and a professor of) {school studied_at works_for}',
    '(married|is the spouse of) {person married_to}',
    '(wrote|is the author of|has just finished writing) {book wrote}',
    '(is the mayor of|was elected mayor of) {city mayor_of}',
    '(lives in and governs|is a resident and the mayor of) {city lives_in mayor_of}',
    '(was not born in|no longer lives in|has never lived in|once visited|gave a talk in) {city}',
    '(never worked for|did not start|refused to join|sued|hopes to run) {company}',
    '(reviewed|did not write|has not read) {book}',
    '(met|interviewed|never married) {person}',
    'was born not in {city} but in {city born_in}',
  ],
  company: [
    '(is based in|has its head office in|operates from) {city based_in}',
    '(was founded by|was started by|owes its existence to) {person <founded}',
    'was (founded|set up) by {person <founded} and {person <founded}',
    '(is run by|is led by) {person <leads}',
    'is still (run|led) by its founder {person <founded <leads}',
    '(hired|employs|has recruited) {person <works_for}',
    '(owns|bought|has taken over) {company owns}',
    '(belongs to|was bought by|is a subsidiary of) {company <owns}',
    '(published|has brought out) {book published}',
    '(competes with|failed to buy|does not own|supplies) {company}',
    '(is not based in|closed a shop in|may move to) {city}',
    '(did not hire|was criticised by|was not founded by) {person}',
  ],
  city: [
    '(lies in|is a town in|is a port of) {country located_in}',
    '(is the capital of|is the seat of government of) {country located_in capital_of}',
    '(is the birthplace of {person <born_in}|is home to {person <lives_in}|is governed by {person <mayor_of})',
    '(hosts the head office of|is home to the firm) {company <based_in}',
    '(is far from|trades with|is twinned with) {city}',
  ],
  school: [
    '(is based in|has its campus in) {city based_in}',
    '(awarded a degree to|counts among its graduates) {person <studied_at}',
    '(turned down|invited) {person}',
  ],
  book: [
    '(was written by|is a novel by) {person <wrote}',
    '(was published by|came out with) {company <published}',
    '(is set in {city}|was praised by {person}|was rejected by {company})',
  ],
};

/** Longer ways to name something. A trailing comma goes where the sentence has its own punctuation. */
export const descriptions: Record<Kind, string[]> = {
  person: [
    '{it}, (a native of {city born_in}|a resident of {city lives_in}|a critic of {company}),',
    '{it}, the (founder of {company founded}|head of {company leads}|founder and head of {company founded leads}),',
    '{it}, a (graduate of {school studied_at}|friend of {person}),',
    '({company works_for} engineer|{city mayor_of} mayor|the novelist|the young) {it}',
  ],
  company: [
    '{it}, a (firm based in {city based_in}|rival of {company}|unit of {company <owns}),',
    '(the {city based_in} firm|the ailing) {it}',
  ],
  city: [
    '{it}, {country located_in},',
    '{it}, (the capital of {country located_in capital_of}|not far from {city}),',
  ],
  school: ['{it} in {city based_in}'],
  country: ['(northern|southern) {it}'],
  book: ["{person <wrote}'s novel {it}", 'the (novel|memoir) {it}'],
};

export const openings = [
  '(Last spring|Years later|In the end|By most accounts|As is well known),',
  '(According to|Unlike|To the surprise of) {person},',
  '(As {company} reported|Despite protests in {city}|While {country} held an election),',
];

export const closings = [
  ', (records show|the papers say|it emerged on Monday)',
  ', (said {person}|according to {company}|{person} told reporters in {city})',
];
