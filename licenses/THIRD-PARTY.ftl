<#--
  Writes a jar's META-INF/THIRD-PARTY.txt. GROUP.txt in this folder is what a Maven group asks to have
  reproduced. The build fails without it, unless the licence is Apache-2.0.
-->
<#assign groups = {}>
This jar bundles these libraries. Most have their packages renamed to begin with dev.tacitdb.shaded.
The text of Apache-2.0 is in LICENSE. The other licences' texts follow the list.

<#list dependencyMap?filter(entry -> entry.getKey().groupId != "dev.tacitdb") as entry>
  <#assign library = entry.getKey() licences = entry.getValue()>
  <#assign groups += {library.groupId: (groups[library.groupId]!false) || !licences?seq_contains("Apache-2.0")}>
${library.groupId}:${library.artifactId} ${library.version}: ${licences?join(" or ")}
</#list>
<#list groups as group, required>
  <#assign text><#include group + ".txt" parse=false encoding="UTF-8" ignore_missing=true></#assign>
  <#if text?has_content>

==== ${group} ====

${text}<#rt>
  <#elseif required>
    <#stop "Put the licence of ${group} in licenses/${group}.txt">
  </#if>
</#list>
