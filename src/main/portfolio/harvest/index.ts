export { buildHarvestBook, type HarvestInput } from './book';
export { planSales } from './plan';
