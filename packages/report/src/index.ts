export { countDatasets } from './count-datasets';
export { type Markup, markup } from './page/markup';
export { style } from './page/style';
export { buildReport, type Report, type ReportInput } from './report';
export { writeReport } from './write-report';
