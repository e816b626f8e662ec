# Tails Java logs, diagnoses and folds their overflows, and sends them on to `whyloop serve`.
receivers:
  file_log:
    include:
      - ${env:WHYLOOP_LOGS:-/var/log/app/*.log}
    start_at: ${env:WHYLOOP_START_AT:-end}
    include_file_path: true
    resource:
      service.name: ${env:WHYLOOP_SERVICE:-app}
    # The default of 1 MiB holds about ten thousand frames; this is whyloop's own limit for a record.
    max_log_size: 16MiB
    # A record starts with a date, a time or the JVM's own report, and takes all the lines up to the next.
    # Change the pattern if your log lines start otherwise.
    multiline:
      line_start_pattern: '^(?:\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d:\d\d|\d\d-[A-Z][a-z]{2}-\d{4}|Exception in thread ")'
    # The last record of a file is sent once the file has been still for this long.
    force_flush_period: 2s

processors:
  whyloop:
    fold: true

exporters:
  otlp_http:
    endpoint: ${env:WHYLOOP_URL:-http://127.0.0.1:7318}

service:
  telemetry:
    metrics:
      level: none
  pipelines:
    logs:
      receivers: [file_log]
      processors: [whyloop]
      exporters: [otlp_http]
