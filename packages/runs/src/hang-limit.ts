/** A run that gives no sign of life for this long is restarted. Alone here, so that `--help` loads nothing else. */
export const HUNG_AFTER_SECONDS = 1800;
