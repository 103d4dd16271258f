function problem = gpulab_write_text(name, text)
    % GPULAB_WRITE_TEXT  Write a file in UTF-8. PROBLEM is empty, or says why it is not whole.
    %   This serves gpulab's own functions, and may change.
    [file, problem] = fopen(name, 'w', 'n', 'UTF-8');
    if file < 0
        return
    end
    can_seek = fseek(file, 0, 'cof') == 0;
    ferror(file, 'clear');
    fprintf(file, '%s', text);
    % Octave's fflush and fclose do not tell of a failure, but a seek must flush too, and does.
    is_whole = isempty(ferror(file)) && (~can_seek || fseek(file, 0, 'cof') == 0);
    if fclose(file) ~= 0 || ~is_whole
        problem = 'the disk may be full';
    end
end
