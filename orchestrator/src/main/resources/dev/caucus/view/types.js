// What TraceData.java gives a page. Processes and messages go by position, and -1 is none.

/**
 * @typedef {object} Trace
 * @property {string} algorithm
 * @property {string} origin
 * @property {Record<string, string>} settings
 * @property {Shape} shape
 * @property {string[]} processes the nodes, then the helpers
 * @property {number} helperCount
 * @property {Link[]} links only of a GRAPH
 * @property {string[]} messageTypes
 * @property {{formula: string, messages: number} | null} bound
 * @property {string} boundLegend
 * @property {Step[]} firstValues
 * @property {Step[]} steps
 * @property {Message[]} messages
 * @property {{ok: boolean, violated: string | null, sentence: string} | null} ending
 * @property {string[]} notices
 */

/**
 * @typedef {object} Step
 * @property {string} kind
 * @property {number} process
 * @property {number} millis
 * @property {string} headline
 * @property {string} rule
 * @property {number} message the one received or lost
 * @property {{variable: string, value: string, summary: string}[]} changes
 * @property {Look | null} look
 * @property {number[]} sent
 * @property {string[]} notes
 * @property {Cut[]} cuts those that a partition adds
 */

/** @typedef {'GRAPH' | 'RING' | 'COMPLETE' | 'STAR'} Shape */
/** @typedef {{from: number, to: number, cost: number, costBack: number}} Link */
/** @typedef {{state: string, parent: number, tokens: number, caption: string}} Look */
/**
 * @typedef {{from: number, to: number, type: number, text: string, label: string,
 *   counted: boolean}} Message
 */
/** @typedef {{groups: number[][], oneWay: boolean}} Cut */
/** @typedef {{x: number, y: number}} Point */

export {};
