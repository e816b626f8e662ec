# Builds a small Collector with the whyloop processor. From this directory:
#   go run go.opentelemetry.io/collector/cmd/builder@v0.165.0 --config builder.yaml
dist:
  name: otelcol-whyloop
  description: OpenTelemetry Collector with the whyloop processor
  output_path: ./build

receivers:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/filelogreceiver v0.165.0
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v0.165.0

processors:
  - gomod: github.com/whyloop/whyloop/integrations/otelcol/whyloopprocessor v0.0.0
    path: ./whyloopprocessor

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.165.0

providers:
  - gomod: go.opentelemetry.io/collector/confmap/provider/envprovider v1.71.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.71.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.71.0

# Go ignores the processor's own replace line here. The path is relative to output_path.
replaces:
  - github.com/whyloop/whyloop => ../../..
