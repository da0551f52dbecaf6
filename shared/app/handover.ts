// A browser cannot open a file by path. `lacuna FILE` therefore stores a copy in the local server, and
// identifies it in the URL fragment as `#token=…&name=…`. The server returns the copy once.
export const HANDOVER_PATH = '/handover/';
