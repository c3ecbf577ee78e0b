export interface AudioOptions {}
