export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const verdict = (isMet: boolean): string => (isMet ? "meets the mark" : "MISSES the mark");
