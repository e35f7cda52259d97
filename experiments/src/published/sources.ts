const birtePaper =
  'Ren et al. (2022), A Simple but Effective Bidirectional Framework for Relational Triple Extraction, WSDM';
const casrelPaper =
  'Wei et al. (2020), A Novel Cascade Binary Tagging Framework for Relational Triple Extraction, ACL';

/** What a reader should know about a table's published figures. */
const remarks: Record<string, string[]> = {
  1: ["The paper's training counts for NYT10 and NYT11 seem to include dev."],
  2: [
    'Only quoted: WDec (Nayak and Ng, 2020), RSAN (Yuan et al., 2020), RIN (Sun et al., 2020), PMEI (Sun et al., ' +
      '2021), R-BPtrNet (Chen et al., 2021; it also uses entity types), CGT (Ye et ' +
      'al., 2021), StereoRel (Tian et al., 2021) and PRGC (Zheng et al., 2021).',
    'The rows of WDec, R-BPtrNet, CGT and StereoRel have gaps. Which columns their figures stand in is inferred ' +
      "from the paper's plain text.",
  ],
  3: ["BiRTE's published SEO and EPO figures on WebNLG* look swapped. They are quoted as printed."],
  casrel: ["A seed's measured figure on ACE04 is the mean over the five folds, and needs all of them."],
  6: [
    "By our formula, ETL-Span's published row does not follow from that model's released predictions, so the " +
      'paper may have counted something else.',
  ],
};

/** Where a table's quoted figures come from, and the remarks on them. */
export function sourceNotes(tableId: string): string[] {
  const source = tableId === 'casrel' ? casrelPaper : `Table ${tableId} of ${birtePaper}`;
  return [`Quoted rows are from ${source}. They were not measured here.`, ...(remarks[tableId] ?? [])];
}
