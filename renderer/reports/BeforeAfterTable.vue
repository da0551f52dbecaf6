<script setup lang="ts" generic="Row extends { output: string }">
defineProps<{
  title: string;
  /** Header of the first column, whose cells are rendered by the default slot. */
  rowHeader: string;
  rows: Row[];
  formatValues: (row: Row) => [before: string, after: string];
}>();
</script>

<template>
  <section>
    <h3>{{ title }}</h3>
    <table v-if="rows.length > 0" class="data-table">
      <thead>
        <tr>
          <th scope="col">{{ rowHeader }}</th>
          <th scope="col" class="output">Output</th>
          <th scope="col" class="value">Before</th>
          <th scope="col" class="value">Now</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, rowIndex) in rows" :key="rowIndex">
          <th scope="row"><slot :row /></th>
          <td>{{ row.output }}</td>
          <td v-for="(cellText, cellIndex) in formatValues(row)" :key="cellIndex">{{ cellText }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
table {
  table-layout: fixed;
  overflow-wrap: anywhere;
}
tbody :is(th, td) {
  vertical-align: top;
}
.data-table th:first-child {
  padding-left: 0;
}
.output {
  width: 11%;
}
.value {
  width: 19%;
}
</style>
