export { countDatasets } from './count-datasets';
export { buildReport, type Report, type ReportInput } from './report';
export { writeReport } from './write-report';
