@param BurnDownChart chart
!{int sunset = chart.x(chart.sunset());}
<figure>
  <div class="scroll" role="region" aria-label="Burn-down chart" tabindex="0">
    <svg class="chart" viewBox="0 0 ${BurnDownChart.WIDTH} ${BurnDownChart.HEIGHT}" role="img" aria-label="Consumers remaining: ${chart.first().remaining()} on ${chart.first().day().toString()}, ${chart.last().remaining()} on ${chart.last().day().toString()}">
      @for(int tick : chart.ticks())
        <path class="grid" d="M${BurnDownChart.LEFT} ${chart.y(tick)} H${BurnDownChart.RIGHT}"/>
        <text x="${BurnDownChart.LEFT - 10}" y="${chart.y(tick) + 4}" text-anchor="end">${tick}</text>
      @endfor
      <path class="area" d="${chart.area()}"/>
      <path class="pace" d="M${BurnDownChart.LEFT} ${chart.y(chart.first().remaining())} L${sunset} ${BurnDownChart.BOTTOM}"/>
      <path class="sunset" d="M${sunset} ${BurnDownChart.TOP - 18} V${BurnDownChart.BOTTOM}"/>
      <text class="sunset" x="${sunset - 7}" y="${BurnDownChart.TOP - 9}" text-anchor="end">Sunset</text>
      <path class="line" d="${chart.line()}"/>
      <circle cx="${chart.x(chart.last().day())}" cy="${chart.y(chart.last().remaining())}" r="5"/>
      <text x="${BurnDownChart.LEFT}" y="${BurnDownChart.BOTTOM + 22}">${chart.first().day().toString()}</text>
      <text x="${BurnDownChart.RIGHT}" y="${BurnDownChart.BOTTOM + 22}" text-anchor="end">${chart.end().toString()}</text>
    </svg>
  </div>
  <figcaption>Consumers that remained on each day. The dashed line is an even pace to the sunset.</figcaption>
</figure>
