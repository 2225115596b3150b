@param FileDiff.Line line
@param String change
@if(line == null)
  <td class="absent" colspan="2"></td>
@else
  <td class="number ${change}">${line.number()}</td>
  <td class="text ${change}">${line.head()}@if(!line.marked().isEmpty())<mark>${line.marked()}</mark>@endif${line.tail()}</td>
@endif
