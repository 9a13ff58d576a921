<HealthData>
<Me HKCharacteristicTypeIdentifierDateOfBirth="1990-06-01"/>
<Record type="HKQuantityTypeIdentifierStepCount" sourceName="Watch" unit="count" startDate="2024-01-01 10:55:00 +0200" endDate="2024-01-01 11:05:30 +0200" value="501"/>
<Record type="HKQuantityTypeIdentifierBasalEnergyBurned" sourceName="iPhone" unit="kcal" startDate="2024-01-01 10:00:00 +0200" endDate="2024-01-01 11:00:00 +0200" value="70.5"/>
<Record type="HKCategoryTypeIdentifierSleepAnalysis" sourceName="Watch" startDate="2024-01-01 02:00:00 +0200" endDate="2024-01-01 03:00:00 +0200" value="HKCategoryValueSleepAnalysisAsleepCore">
<MetadataEntry key="HKTimeZone" value="Europe/Amsterdam"/>
</Record>
</HealthData>
