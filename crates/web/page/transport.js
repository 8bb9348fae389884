// How a request reaches its route: over HTTP. The static site has another file in this one's place.

/**
 * Gives a reply, or the reason for a refusal. It throws only if trying again might help.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} signal Aborting stops the server's search too.
 * @returns {Promise<{reply: string} | {reason: string}>}
 */
export async function send(route, body, signal) {
  const response = await fetch(`page/${route}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("The server does not answer. Is quadrille serve still running?");
  });
  if (response.status >= 500) throw new Error("The server is busy, or is stopping.");
  return response.ok ? { reply: await response.text() } : response.json();
}
