import { sheet, tex } from 'ironbark'

export const art = {
  planets: sheet('art/planets.svg', { columns: 3, rows: 3 }),
  sky: tex('art/sky.svg'),
  spark: tex('art/spark.svg'),
}
