// What DashboardFeed.java and Actions.java give the dashboard.

/**
 * @typedef {object} State
 * @property {Status} status
 * @property {{holders: LockUser[], waiters: LockUser[], total: number, unheard: string[]}} locks
 * @property {ClusterEvent[]} events oldest first
 * @property {string} now
 */

/**
 * @typedef {{algorithm: string, leader: string | null, term: number | null}} Leadership
 * @typedef {Leadership & {service: Leadership, majority: boolean, leaseMs: number,
 *   nodes: Member[]}} Status
 */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {string} role
 * @property {boolean} voter
 * @property {string} address
 * @property {number | null} pid
 * @property {'up' | 'down' | 'unreachable'} state
 * @property {string | null} problem
 * @property {string | null} leader
 * @property {string[]} cutFrom
 */

/**
 * @typedef {{lock: string, permits: number, node: string, host: string, pid: number,
 *   ageMs: number, slot?: number, fence?: string, leaving?: boolean}} LockUser
 * @typedef {{time: string, node: string, kind: string, message: string, leader: string | null,
 *   failoverMs: number | null}} ClusterEvent
 * @typedef {{name: string, summary: string,
 *   options: {name: string, description: string, defaultText: string}[]}} Choice
 * @typedef {{command: string, ok: boolean, output: string, trace?: string}} Result
 */

export {};
