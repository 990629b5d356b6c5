lib_sources += files(
  'control.c', 'http.c', 'http_access.c', 'http_metrics.c', 'http_profile.c', 'live.c',
)
