"""What every kind of experiment shares: stamps, run folders, progress and reports. It knows nothing of battles."""
