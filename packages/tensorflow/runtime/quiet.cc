// TensorFlow announces oneDNN on stderr as it loads, before it has read TF_CPP_MIN_LOG_LEVEL. This
// library is initialised first, and lets only errors through until then. The symbol is that of the
// pinned TensorFlow; with another, it is absent and nothing happens.
__attribute__((weak)) void setMinLogLevel(int level) asm(
    "_ZN4absl12lts_2026052612log_internal17RawSetMinLogLevelENS0_18LogSeverityAtLeastE");

__attribute__((constructor)) static void logErrorsOnly() {
  if (setMinLogLevel) setMinLogLevel(2);
}
