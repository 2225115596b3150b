@param BarChart chart
<figure>
  <h3>${chart.title()}</h3>
  <svg class="chart bars" viewBox="0 0 ${BarChart.WIDTH} ${BarChart.HEIGHT}" role="group" aria-label="${chart.title()}">
    @for(long tick : chart.ticks())
      <path class="grid" d="M${BarChart.LEFT} ${chart.y(tick)} H${BarChart.RIGHT}"/>
      <text x="${BarChart.LEFT - 8}" y="${chart.y(tick) + 4}" text-anchor="end">${chart.label(tick)}</text>
    @endfor
    @for(int i = 0; i < chart.bars().size(); i++)
      !{BarChart.Bar bar = chart.bars().get(i);}
      @if(chart.height(bar) > 0)
        <g role="img">
          <title>${bar.description()}</title>
          <rect x="${chart.x(i)}" y="${BarChart.BOTTOM - chart.height(bar)}" width="${chart.barWidth()}" height="${chart.height(bar)}"/>
          @if(chart.badHeight(bar) > 0)
            <rect class="bad" x="${chart.x(i)}" y="${BarChart.BOTTOM - chart.height(bar)}" width="${chart.barWidth()}" height="${chart.badHeight(bar)}"/>
          @endif
        </g>
      @endif
    @endfor
    @for(BarChart.Threshold threshold : chart.thresholds())
      <path class="pace" d="M${BarChart.LEFT} ${chart.y(threshold.value())} H${BarChart.RIGHT}"><title>${threshold.label()}</title></path>
    @endfor
    <text x="${BarChart.LEFT}" y="${BarChart.BOTTOM + 24}">${chart.bars().get(0).label()}</text>
    <text x="${BarChart.RIGHT}" y="${BarChart.BOTTOM + 24}" text-anchor="end">${chart.bars().get(chart.bars().size() - 1).label()}</text>
  </svg>
  <figcaption>${chart.caption()}</figcaption>
</figure>
