openapi: 3.1.0
info:
  title: whyloop serve
  version: "1"
  description: |
    Diagnoses Java stack dumps, and keeps the findings of ingested logs, in a file with --store or else in memory.
    A request that is answered with 200 was counted whole; any other may be sent again.
    Request bodies may have a Content-Encoding of gzip or zstd.
security:
  - {}
  - token: []

paths:
  /:
    get:
      operationId: page
      summary: The paste page
      security: []
      responses: &page
        "200":
          description: A static page, which asks the API for what it shows
          content:
            text/html: {schema: {type: string}}
        "403": {$ref: "#/components/responses/Forbidden"}

  /findings:
    get:
      operationId: findingsPage
      summary: The list of bugs
      security: []
      responses: *page

  /findings/{id}:
    get:
      operationId: findingPage
      summary: The page of one bug
      security: []
      parameters:
        - {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/BugID"}}
      responses: *page

  /v1/analyze:
    post:
      operationId: analyze
      summary: Analyse any text or files that the command reads, and keep nothing
      description: >-
        The body is one text, or a form of files, which may be compressed or archives. A file that cannot be read is
        a warning in the report, or a 400 where no other holds a stack. An archive outside a form gets 415.
        A form gets 413 past 10,000 files, archives' members included, or past 512 MiB once unpacked.
      parameters:
        - $ref: "#/components/parameters/format"
        - {name: fingerprint, in: query, schema: {type: string}, description: "Answer with this finding alone, or 400"}
      requestBody:
        required: true
        content:
          "*/*": {}
          multipart/form-data:
            schema:
              type: object
              description: Each part is an input, named by its filename. The names of the fields do not matter.
              additionalProperties: {type: string, format: binary}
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
      responses: &exported
        "200":
          description: All was counted. The body is an empty response message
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

  /v1/traces:
    post:
      operationId: exportTraces
      summary: Take spans as OTLP/HTTP, for their exception events
      description: An overflow in several spans and logs of one trace ID and service counts once.
      parameters:
        - $ref: "#/components/parameters/service"
        - $ref: "#/components/parameters/source"
      requestBody:
        description: An ExportTraceServiceRequest
        content:
          application/x-protobuf: {}
          application/json: {}
      responses: *exported

  /v1/findings:
    get:
      operationId: findings
      summary: The report of all that was ingested
      description: A trace that is still open counts as if it had ended. The header X-Total-Count has the number of findings on all pages.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/inService"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/sort"
        - $ref: "#/components/parameters/offset"
        - {name: limit, in: query, schema: {type: integer, minimum: 1, default: 10000}, description: "More than 10,000 counts as that"}
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/findings/{fingerprint}:
    get:
      operationId: finding
      summary: One finding, or one of its sites
      parameters:
        - $ref: "#/components/parameters/fingerprint"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/inService"
      responses:
        "200": {$ref: "#/components/responses/Finding"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NoSuchBug"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/findings/{fingerprint}/status:
    post:
      operationId: setStatus
      summary: Open, mute or resolve a bug
      description: A mute also covers the sites and services in its scope that come later. Resolving resolves the bug in PagerDuty and Alertmanager too.
      parameters:
        - $ref: "#/components/parameters/fingerprint"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              additionalProperties: false
              properties:
                status: {$ref: "#/components/schemas/Status"}
                site: {type: string, description: All sites if absent; the traces without one if empty}
                service: {type: string, description: All services if absent; the traces without one if empty}
      responses:
        "200": {$ref: "#/components/responses/Finding"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NoSuchBug"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Unsupported"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/bugs:
    get:
      operationId: bugs
      summary: A page of bugs without their diagnoses, newest first, and what has been received
      parameters:
        - $ref: "#/components/parameters/inService"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/sort"
        - $ref: "#/components/parameters/offset"
        - {name: limit, in: query, schema: {type: integer, minimum: 1, default: 50}, description: More than 500 counts as that}
        - {name: id, in: query, schema: {$ref: "#/components/schemas/BugID"}}
      responses:
        "200":
          description: The list
          content:
            application/json: {schema: {$ref: "#/components/schemas/List"}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NoSuchBug"}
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
    fingerprint:
      name: fingerprint
      in: path
      required: true
      schema: {$ref: "#/components/schemas/BugID"}
    inService:
      name: service
      in: query
      description: Count only this service's traces
      schema: {type: string}
    status:
      name: status
      in: query
      description: Count only the services in which the bug has this status
      schema: {$ref: "#/components/schemas/Status"}
    since:
      name: since
      in: query
      description: Count only the services in which the bug was seen since a time of RFC 3339, a date, or an age such as 90m or 7d
      schema: {type: string}
    q:
      name: q
      in: query
      description: Words that must all be in the summary, cause, frames, service or fingerprint
      schema: {type: string, maxLength: 200}
    sort:
      name: sort
      in: query
      description: By the last trace, the first trace or the count, each descending
      schema: {type: string, enum: [newest, first, count]}
    offset:
      name: offset
      in: query
      schema: {type: integer, minimum: 0, default: 0}

  schemas:
    BugID:
      description: FINGERPRINT, or FINGERPRINT.SITE for one of its sites
      type: string
      pattern: '^[0-9a-f]{16}(\.[0-9a-f]{8})?$'
    Status: {type: string, enum: [open, muted, resolved]}
    Totals:
      type: object
      required: [status, regressed, count, first, last, clock]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        regressed: {type: boolean, description: It has returned since it was resolved}
        count: {type: integer, minimum: 1}
        first: {type: string, format: date-time}
        last: {type: string, format: date-time}
        clock: {type: string, enum: [utc, received, ""], description: "Of last: the log's, the arrival's, or that of a log without a zone"}
    Bug:
      description: A fingerprint and a site. Its status is the most pressing of its services'
      allOf:
        - $ref: "#/components/schemas/Totals"
        - type: object
          required: [id, fingerprint, site, kind, cause, summary, frame, ignored, services, hourly, daily]
          properties:
            id: {$ref: "#/components/schemas/BugID"}
            fingerprint: {type: string}
            site: {type: string}
            kind: {type: string}
            cause: {type: string}
            summary: {type: string}
            frame: {type: string, description: "The site, or else the frame to open first"}
            ignored: {type: boolean, description: By --ignore}
            services:
              type: array
              description: The 100 with the most traces
              items:
                allOf:
                  - $ref: "#/components/schemas/Totals"
                  - {type: object, required: [name], properties: {name: {type: string}}}
            hourly: {type: array, items: {type: integer}, description: "Traces in each of the last 24 hours, the present one last"}
            daily: {type: array, items: {type: integer}, description: Traces on each of the last 30 days of UTC}
    List:
      type: object
      required: [bugs, total, durable, failure, traces, received, services, warnings, now]
      properties:
        bugs: {type: array, items: {$ref: "#/components/schemas/Bug"}}
        total: {type: integer, description: Bugs on all pages}
        durable: {type: boolean, description: The server has a --store}
        failure: {type: string, description: "Why the store cannot be written to, or empty"}
        traces: {type: integer, description: "Traces read, healthy ones too"}
        received:
          type: array
          items:
            type: object
            required: [service, records, last]
            properties:
              service: {type: string}
              records: {type: integer, description: Log records and spans}
              last: {type: string, format: date-time}
        services: {type: array, items: {type: string}, description: Those that have bugs}
        warnings: {type: array, items: {$ref: "report.schema.json#/$defs/warning"}}
        now: {type: string, format: date-time}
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
    Finding:
      description: In JSON the finding itself, and in other formats a report of it alone
      content:
        application/json:
          schema:
            allOf:
              - $ref: "report.schema.json#/$defs/finding"
              - type: object
                required: [status, bugs, sample]
                properties:
                  bugs: {type: array, items: {$ref: "#/components/schemas/Bug"}}
                  sample: {type: string, description: "One trace as Java prints it. Empty where no single trace shows the bug, as for a deadlock"}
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
    NoSuchBug:
      description: The server has no such bug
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
      description: There is no room now, or the store cannot be written to; send the request again
      headers:
        Retry-After: {required: true, schema: {type: integer}, description: Seconds}
      content: *error
