export { countDatasets } from './count-datasets.ts';
export { type Markup, markup } from './page/markup.ts';
export { style } from './page/style.ts';
export { buildReport, type Report, type ReportInput } from './report.ts';
export { writeReport } from './write-report.ts';
