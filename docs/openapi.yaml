openapi: 3.1.0
info:
  title: whyloop serve
  version: "1"
  description: |
    Diagnoses Java stack dumps, and keeps the findings of ingested logs in memory.
    A request that is answered with 200 was counted whole; any other was not counted at all.
    Request bodies may have a Content-Encoding of gzip or zstd.
security:
  - {}
  - token: []

paths:
  /:
    get:
      operationId: page
      summary: The paste page, and the findings seen so far
      security: []
      responses:
        "200":
          description: A static page
          content:
            text/html: {schema: {type: string}}
        "403": {$ref: "#/components/responses/Forbidden"}

  /v1/analyze:
    post:
      operationId: analyze
      summary: Analyse any text that the command reads, and keep nothing
      parameters:
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content:
          "*/*": {}
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Unsupported"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/ingest:
    post:
      operationId: ingest
      summary: Take logs as text, JSON lines or a JSON array
      description: A record holds a line or a whole trace. The lines of one source are joined across requests.
      parameters:
        - $ref: "#/components/parameters/service"
        - $ref: "#/components/parameters/source"
      requestBody:
        content:
          text/plain: {}
          application/json: {}
          application/x-ndjson: {}
      responses:
        "200":
          description: All records were counted
          content:
            application/json:
              schema:
                type: object
                required: [records]
                properties:
                  records: {type: integer, description: A body of text is one record}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Unsupported"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/logs:
    post:
      operationId: exportLogs
      summary: Take logs as OTLP/HTTP
      description: The trace may be in exception.stacktrace, in the body, or one line to a record across requests.
      parameters:
        - $ref: "#/components/parameters/service"
        - $ref: "#/components/parameters/source"
      requestBody:
        description: An ExportLogsServiceRequest
        content:
          application/x-protobuf: {}
          application/json: {}
      responses:
        "200":
          description: All records were counted. The body is an empty ExportLogsServiceResponse
          content:
            application/x-protobuf: {}
            application/json: {schema: {type: object, maxProperties: 0}}
        "400": {$ref: "#/components/responses/Status"}
        "401": {$ref: "#/components/responses/Status"}
        "403": {$ref: "#/components/responses/Status"}
        "408": {$ref: "#/components/responses/Status"}
        "413": {$ref: "#/components/responses/Status"}
        "415": {$ref: "#/components/responses/Status"}
        "429": {$ref: "#/components/responses/Status"}
        "503": {$ref: "#/components/responses/Status"}

  /v1/findings:
    get:
      operationId: findings
      summary: The report of all that was ingested since the server started
      description: A trace that is still open counts as if it had ended.
      parameters:
        - $ref: "#/components/parameters/format"
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      responses:
        "200":
          description: The text exposition format
          content:
            text/plain: {schema: {type: string}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /healthz:
    get:
      operationId: health
      summary: Liveness
      security: []
      responses:
        "200":
          description: The server answers
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: {type: string, enum: [ok]}
        "403": {$ref: "#/components/responses/Forbidden"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: The value of WHYLOOP_TOKEN. It is asked for only where the server was started with one.

  parameters:
    format:
      name: format
      in: query
      schema: {type: string, enum: [json, text, markdown, html], default: json}
    service:
      name: service
      in: query
      description: The service of the records that name none
      schema: {type: string}
    source:
      name: source
      in: query
      description: The pod, container or host of the records that name none
      schema: {type: string}

  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string, minLength: 1}

  responses:
    Report:
      description: A report, as `whyloop --format` prints it
      content:
        application/json: {schema: {$ref: report.schema.json}}
        text/plain: {schema: {type: string}}
        text/markdown: {schema: {type: string}}
        text/html: {schema: {type: string}}
    Status:
      description: A google.rpc.Status in the request's encoding. The codes mean what they do on /v1/ingest
      headers:
        Retry-After: {schema: {type: integer}, description: "Seconds, with 429 and 503"}
      content:
        application/x-protobuf: {}
        application/json:
          schema:
            type: object
            required: [message]
            properties:
              message: {type: string, minLength: 1}
    BadRequest:
      description: The body or a parameter cannot be read
      content: &error
        application/json: {schema: {$ref: "#/components/schemas/Error"}}
    Unauthorized:
      description: The token is missing or wrong
      headers:
        WWW-Authenticate: {required: true, schema: {type: string}}
      content: *error
    Forbidden:
      description: The request has a foreign Host, or comes from another origin
      content: *error
    TooSlow:
      description: The body took more than a minute to arrive
      content: *error
    TooLarge:
      description: The body is over 64 MiB, before or after decompression, or has more than 10,000 sources
      content: *error
    Unsupported:
      description: The body's type or compression is not understood
      content: *error
    Overloaded:
      description: There is no room now; send the request again
      headers:
        Retry-After: {required: true, schema: {type: integer}, description: Seconds}
      content: *error
