// Carries the page's requests to the server of `peglab play`. A static build has its own `shell.js`.

export const SILENCE = "peglab is not answering. Run “peglab play” again; your game is kept.";

/**
 * Throws a `TypeError` if nobody answers.
 * @type {(route: string, body?: object, signal?: AbortSignal) => Promise<Response>}
 */
export function send(route, body, signal) {
  const headers = { "content-type": "application/json" };
  const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  return fetch(`api/${route}`, { ...request, signal });
}
