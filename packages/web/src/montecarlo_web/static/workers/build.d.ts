/** For the service worker: the build's name, and the checksum of each file by its path. */
declare const BUILD: { id: string; files: Record<string, string> };
