// The parts of the control API's replies that the inspector reads. openapi.json has them whole.

/**
 * @typedef {object} Recorded
 * @property {number} id
 * @property {string} time
 * @property {string} verb
 * @property {string} path
 * @property {string} outcome
 * @property {{code?: string, text: string}[]} notes
 * @property {Record<string, string>} [headers]
 * @property {string} [body]
 * @property {string} [account]
 * @property {string} [method]
 * @property {string} [skill]
 * @property {string} [input]
 * @property {string} [fault]
 * @property {number} [overrideId]
 * @property {number} [status]
 * @property {string} [reply]
 * @property {number} [durationMs]
 * @property {number} [errorCode]
 * @property {string} [refusal]
 */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {"error" | "warning"} severity
 * @property {number} count
 * @property {number[]} requests
 * @property {string} message
 * @property {string} clause
 * @property {string} fix
 */

/**
 * @typedef {object} Override
 * @property {number} id
 * @property {Record<string, string | null>} when
 * @property {{fault?: string, delayMs?: number, retryAfter?: number, parts?: unknown[]}} then
 * @property {number} applied
 * @property {number} [times]
 * @property {number} [after]
 * @property {number} [probability]
 */

/** @typedef {{ok: boolean, requests: number, findings: Finding[]}} Verdict */
/** @typedef {{id: string, standing: string, text: string}} Clause */
/** @typedef {{limit: number, used: number, retryAfter: number, recoversAfter: number}} Pool */
/** @typedef {{account: string, default: Pool, catholicQa: Pool}} Usage */
/** @typedef {"magisterium" | "spec"} Profile */
/** @typedef {{id: string, name?: string, profile?: Profile}} Sandbox */
/** @typedef {{id: string, name: string, description: string, examples?: string[]}} Skill */

export {};
