export { countDatasets } from './count-datasets.ts';
export { browserFile, bundleForBrowser } from './page/browser-file.ts';
export { htmlDocument } from './page/document.ts';
export { type Markup, markup } from './page/markup.ts';
export { buildReport, type Report, type ReportInput } from './report.ts';
export { writeReport } from './write-report.ts';
