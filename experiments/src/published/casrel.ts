// Wei et al. (2020), in the form of ./birte.ts.
export const casrelFigures: Record<string, string> = {
  casrel: `
    NovelTagging       |              | 62.4 31.7 42.0 | 52.5 19.3 28.3
    CopyR OneDecoder   |              | 59.4 53.1 56.0 | 32.2 28.9 30.5
    CopyR MultiDecoder |              | 61.0 56.6 58.7 | 37.7 36.4 37.1
    GraphRel 1p        |              | 62.9 57.3 60.0 | 42.3 39.2 40.7
    GraphRel 2p        |              | 63.9 60.0 61.9 | 44.7 41.1 42.9
    CopyR-RL           |              | 77.9 67.2 72.1 | 63.3 59.9 61.6
    CopyR-RL *         |              | 72.8 69.4 71.1 | 60.9 61.1 61.0
    CasRel             | random BERT  | 81.5 75.7 78.5 | 84.7 79.5 82.0
    CasRel             | BiLSTM+GloVe | 84.2 83.0 83.6 | 86.9 80.6 83.7
    CasRel             | BERT         | 89.7 89.5 89.6 | 93.4 90.1 91.8
  `,
  casrelLowOverlap: `
    Chan and Roth (2011)      |      | 42.9 38.9 40.8 |                |                |
    MultiR                    |      |                |                | 32.8 30.6 31.7 | 30.1 53.0 38.0
    DS-Joint                  |      | 64.7 38.5 48.3 |                |                |
    FCM                       |      |                |                | 43.2 29.4 35.0 |
    SPTree                    |      |                | 49.2 55.7 52.2 | 52.2 54.1 53.1 |
    CoType                    |      |                |                | 48.6 38.6 43.0 | 31.1 53.7 38.8
    Katiyar and Cardie (2017) |      | 50.2 48.8 49.3 |                |                |
    NovelTagging              |      |                | 59.3 38.1 46.4 | 46.9 48.9 47.9 | 53.6 30.3 38.7
    ReHession                 |      |                |                |                | 36.7 49.3 42.1
    CopyR                     |      |                | 56.9 45.2 50.4 | 34.7 53.4 42.1 |
    HRL                       |      |                | 71.4 58.6 64.4 | 53.8 53.8 53.8 |
    PA-LSTM-CRF               |      |                |                |                | 51.1 39.3 44.4
    CasRel                    | BERT | 57.2 47.6 52.0 | 77.7 68.8 73.0 | 50.1 58.4 53.9 | 49.8 42.7 45.9
  `,
};
