/** What identifies a page on a site. The URL keeps a `#/` route; `headers` hold only what the request cannot do without. */
export interface PageRequest {
  url: string;
  method?: 'GET' | 'POST';
  body?: string;
  headers?: Record<string, string>;
  /** The reply itself, for a notice that came whole in its list. Such a request is never sent. */
  given?: string;
}

/** Bytes as a server sent them or a user saved them. */
export interface Reply {
  bytes: Buffer;
  /** The address after redirects. A saved file may have none. */
  url?: string;
  status?: number;
  contentType?: string;
  /** The operator's setting, which overrides what the page declares. */
  encoding?: string;
  /** For what a browser drew, the encoding of the page that it loaded. */
  queryEncoding?: string;
  /** Whether a wrapper is to read the page's tree, which must then know its places in the source. */
  forWrapper?: boolean;
}
