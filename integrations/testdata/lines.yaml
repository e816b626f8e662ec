# Stock components with their defaults: each line of the file is a record.
receivers:
  file_log:
    include:
      - ${env:WHYLOOP_LOGS}
    start_at: beginning
exporters:
  otlp_http:
    endpoint: ${env:WHYLOOP_URL}
    sending_queue:
      num_consumers: 1 # keeps the requests in order
service:
  telemetry:
    metrics:
      level: none
  pipelines:
    logs:
      receivers: [file_log]
      exporters: [otlp_http]
