/** The part of whyloop's JSON report that the extension reads. docs/report.schema.json has the whole. */
export interface Report {
  findings: Finding[];
}

export interface Finding {
  kind: string;
  cause: Verdict | null;
  stall: Verdict | null;
  blame: Frame[];
  /** A site has a finding of its own where one loop of library code stands for several bugs. */
  sites?: { finding?: Finding }[];
  fields: { class: string; name: string; source: Source }[];
}

export interface Verdict {
  id?: string;
  summary: string;
  confidence: string;
  fix: string;
}

export interface Frame {
  class: string;
  method?: string;
  line?: number | null;
  source?: Source;
}

export interface Source {
  path: string;
  line: number;
  stale?: boolean;
}

/** Parses a report, and finds the sources in any part of it by the names that its HTML gives them. */
export function parseReport(json: string): { report: Report; places: Map<string, Source> } {
  const places = new Map<string, Source>();
  const report = JSON.parse(json, (_key, value: unknown) => {
    const { source, method, line, class: type } = (value ?? {}) as Partial<Frame>;
    if (source?.path) {
      places.set(`${source.path}:${source.line}`, source);
      if (type && method && line) {
        places.set(`${type}.${method}:${line}`, source);
      }
    }
    return value;
  }) as Report;
  return { report, places };
}
