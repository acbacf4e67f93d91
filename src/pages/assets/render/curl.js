// A request as a command for a POSIX shell. All of it may be a client's text, so all is quoted.

/** What curl sets by itself, and what a browser says of itself. */
const UNWANTED_HEADER =
  /^(host|connection|keep-alive|content-length|transfer-encoding|expect|accept-encoding|sec-.*)$/;
/** A terminal acts on these when they are pasted, even between quotes. */
const CONTROLS = /[^\P{Cc}\n]/gu;
/** In UTF-16 units, of up to three bytes each. Linux takes 128 KiB in one argument. */
const LONGEST_ARGUMENT = 40_000;

/**
 * @param {string} url
 * @param {{verb: string, headers?: Record<string, string>, body?: string}} request
 */
export function curl(url, { verb, headers = {}, body = "" }) {
  const first = ["curl", quote(url)];
  if (/[[\]{}]/.test(url)) first.push("--globoff");
  if (verb === "HEAD") first.push("--head");
  else if (verb !== (body ? "POST" : "GET")) first.push("-X", quote(verb));

  const lines = [first.join(" ")];
  for (const [name, value] of Object.entries(headers)) {
    if (!UNWANTED_HEADER.test(name)) lines.push(`-H ${header(name, value)}`);
  }
  // Otherwise curl would add a type that the client did not send.
  if (body && !("content-type" in headers)) lines.push("-H 'content-type:'");

  if (body.length > LONGEST_ARGUMENT || body.search(CONTROLS) >= 0) {
    const escaped = body.replaceAll("\\", "\\\\").replace(CONTROLS, octal);
    lines[0] = `printf %b ${quote(escaped)} | ${lines[0]}`;
    lines.push("--data-binary @-");
  } else if (body) {
    lines.push(`--data-raw ${quote(body)}`);
  }
  return lines.join(" \\\n  ");
}

/**
 * A token that the journal left out is taken from the shell's `$TOKEN`.
 * @param {string} name
 * @param {string} value
 */
function header(name, value) {
  const quoted = quote(value ? `${name}: ${value}` : `${name};`);
  return name === "authorization" ? quoted.replace(/\[redacted\]'$/, `'"$TOKEN"`) : quoted;
}

/** @param {string} text */
const quote = (text) => `'${text.replace(CONTROLS, " ").replaceAll("'", "'\\''")}'`;

/** @param {string} character */
function octal(character) {
  const bytes = [...new TextEncoder().encode(character)];
  return bytes.map((byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
}
