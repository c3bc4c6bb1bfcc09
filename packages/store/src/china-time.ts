/** A `timestamptz` as clocks in China show it, whatever the session's zone. */
export const inChinaSql = (column: string): string => `(${column} AT TIME ZONE 'UTC') + interval '8 hours'`;

export const daySql = (column: string): string => `to_char(${inChinaSql(column)}, 'YYYY-MM-DD')`;

export const chinaTimeSql = (column: string, isDayOnly = 'false'): string =>
  `to_char(${inChinaSql(column)}, CASE WHEN ${isDayOnly} THEN 'YYYY-MM-DD' ELSE 'YYYY-MM-DD"T"HH24:MI:SS"+08:00"' END)`;
